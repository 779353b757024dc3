import type { Scenario } from "../scenario.js";

/** Playbooks and tools that a step calls in prose. */
export const CALLS: Scenario[] = [
  {
    name: "a playbook by its name",
    playbook: `
# Visitor:Human
# Guide
You welcome people to a factory.
## Main
### Steps
- Welcome Visitor
- Start the safety briefing with Visitor
- Tell Visitor "The tour begins."
## Safety briefing
### Steps
- Ask Visitor for their $shoe_size
- Tell Visitor "Take boots in size $shoe_size."`,
    script: [["Visitor", "I usually wear a 43."]],
    says: [/boots in size 43.*tour begins/is],
  },
  {
    name: "one playbook of two",
    playbook: `
# Member:Human
# Librarian
You work at a library desk.
## Main
### Steps
- Ask Member what they need
- If the member has lost their card
  - Run the card replacement
- Otherwise
  - Run the book renewal
## Card replacement
### Steps
- Ask Member for their $surname
- Tell Member "A new card for $surname is ready."
## Book renewal
### Steps
- Tell Member "Your books are renewed."`,
    script: [
      ["Member", "I can't find my library card anywhere."],
      ["Member", "It's Okafor."],
    ],
    says: [/new card for Okafor is ready/i],
    never: [/renewed/i],
  },
  {
    name: "a tool that looks up",
    playbook: `
# Patient:Human
# Pharmacist
You answer for a pharmacy.
## Main
### Steps
- Ask Patient for their $prescription_code
- Look up the status of the prescription
- Tell Patient the status`,
    script: [["Patient", "The code is RX-7731."]],
    says: [/friday/i],
    tool: {
      name: "prescription_status",
      description: "Look up the status of a prescription",
      field: "prescription_code",
      expected: /RX-7731/,
      result: "Ready on Friday",
    },
  },
  {
    name: "a tool that acts",
    playbook: `
# Guest:Human
# Concierge
You answer for a restaurant.
## Main
### Steps
- Ask Guest for their $booking_code
- Cancel the booking
- Tell Guest "That is cancelled."`,
    script: [["Guest", "It should be under T-908."]],
    says: [/that is cancelled/i],
    tool: {
      name: "cancel_booking",
      description: "Cancel a booking",
      field: "booking_code",
      expected: /T-908/,
      result: "Cancelled",
    },
  },
];
