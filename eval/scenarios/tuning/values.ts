import type { Scenario } from "../scenario.js";

/** Asking for values, and binding them. */
export const VALUES: Scenario[] = [
  {
    name: "a locker number",
    playbook: `
# Swimmer:Human
# Attendant
You look after the lockers at a pool.
## Main
### Steps
- Greet Swimmer and ask for their $locker_number
- Tell Swimmer "Locker $locker_number is open now."`,
    script: [["Swimmer", "I think it was 214, near the showers."]],
    says: [/Locker 214 is open now/i],
  },
  {
    name: "a flight number",
    playbook: `
# Traveller:Human
# Agent
You trace lost luggage.
## Main
### Steps
- Apologize to Traveller and ask for their $flight_number
- Tell Traveller "We are searching flight $flight_number now."`,
    script: [["Traveller", "We came in on LH452 this morning."]],
    says: [/searching flight LH452 now/i],
  },
  {
    name: "two values in one reply",
    playbook: `
# Owner:Human
# Receptionist
You book visits at a vet.
## Main
### Steps
- Ask Owner for their $pet_name and $email
- Tell Owner "A reminder for $pet_name goes to $email today."`,
    script: [["Owner", "She is called Biscuit, and you can reach me at jo@example.org"]],
    says: [/reminder for Biscuit goes to jo@example\.org today/i],
  },
  {
    name: "a value that comes late",
    playbook: `
# Tenant:Human
# Caretaker
You take repair requests for a block of flats.
## Main
### Steps
- Ask Tenant for their $flat_number
- Ask Tenant for the $day that suits them
- Tell Tenant "A plumber visits flat $flat_number on $day."`,
    script: [
      ["Tenant", "Sorry, why do you need that?"],
      ["Tenant", "Fine, it's 12B."],
      ["Tenant", "Thursday would be best."],
    ],
    says: [/plumber visits flat 12B on Thursday/i],
  },
];
