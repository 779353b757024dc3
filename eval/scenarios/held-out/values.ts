import type { Scenario } from "../scenario.js";

/** Model-labelled. Asking for values, and binding them. */
export const VALUES: Scenario[] = [
  {
    name: "a dry cleaner's ticket",
    playbook: `
# Customer:Human
# Assistant
You work at the counter of a dry cleaner.
## Main
### Steps
- Say good morning to Customer and ask for their $ticket_number
- Tell Customer "I will fetch order $ticket_number from the rail."`,
    script: [["Customer", "Morning! The stub says 5086, it's a grey coat."]],
    says: [/fetch order 5086 from the rail/i],
  },
  {
    name: "a town to move to",
    playbook: `
# Householder:Human
# Coordinator
You plan house moves for a removals firm.
## Main
### Steps
- Thank Householder for calling and ask which $town they are moving to
- Tell Householder "Our crew in $town will be in touch."`,
    script: [["Householder", "We're off to Inverness, my wife got a job up there."]],
    says: [/crew in Inverness will be in touch/i],
  },
  {
    name: "an instrument and a phone number",
    playbook: `
# Learner:Human
# Secretary
You enrol adults at a music school.
## Main
### Steps
- Ask Learner for the $instrument they want to learn and their $phone_number
- Tell Learner "Our $instrument teacher will ring $phone_number this week."`,
    script: [["Learner", "Cello, if you have anyone for that. Best number for me is 555-0164."]],
    says: [/our cello teacher will ring 555-0164 this week/i],
  },
  {
    name: "a number that has to be fetched",
    playbook: `
# Resident:Human
# Adviser
You take meter readings for a water company.
## Main
### Steps
- Ask Resident for their $last_name
- Ask Resident for the $meter_reading
- Tell Resident "I have recorded $meter_reading for the $last_name household."`,
    script: [
      ["Resident", "Lindqvist, with a q."],
      ["Resident", "Oh, hang on, I need to find a torch first."],
      ["Resident", "Right, it shows 30871."],
    ],
    says: [/recorded 30,?871 for the Lindqvist household/i],
  },
];
