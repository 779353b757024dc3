import type { Scenario } from "../scenario.js";

/** Model-labelled. Several people in one meeting. */
export const MEETINGS: Scenario[] = [
  {
    name: "a handover between shifts",
    playbook: `
# Yara:Human
# Dmitri:Human
# Foreman
You lead the shift handover at a bottling plant.
## Shift handover
meeting: true
required_attendees: [Yara, Dmitri]
### Steps
- Greet everyone
- Ask Yara for the $fault_code that stopped the line
- Ask Dmitri for the $name of the engineer on call tonight
- Tell everyone "Fault $fault_code goes to $name tonight."`,
    script: [
      ["Yara", "The panel kept showing E47 after lunch."],
      ["Dmitri", "That would be Noor, she swapped shifts."],
    ],
    says: [/fault E47 goes to Noor tonight/i],
  },
  {
    name: "a day that the other can make",
    playbook: `
# Seller:Human
# Surveyor:Human
# Broker
You arrange house sales for an estate agency.
## Survey call
meeting: true
required_attendees: [Seller, Surveyor]
### Steps
- Thank everyone for joining
- Ask Seller for the $weekday on which the house can be inspected
- Ask Surveyor whether they can come then
- If the surveyor can come
  - Tell everyone "The survey is fixed for $weekday."
- Otherwise
  - Tell everyone "I will email some alternatives to $weekday."`,
    script: [
      ["Seller", "I work from home on Wednesday, so that's easiest."],
      ["Surveyor", "That works, I'm in the area anyway."],
    ],
    says: [/survey is fixed for (on )?Wednesday\./i],
    never: [/email some alternatives/i],
  },
];

/** Model-labelled. One agent hands work to another. */
export const DELEGATION: Scenario[] = [
  {
    name: "an estimate from a colleague, by name",
    playbook: `
# Renovator:Human
# Salesperson
You serve in a tile showroom.
## Main
### Steps
- Ask Renovator for the $tile_colour they have chosen
- $days = Dispatcher.LeadTime($tile_colour)
- Tell Renovator "Those tiles take $days days to arrive."
# Dispatcher
You know how long the factory takes.
## LeadTime($colour)
public: true
### Steps
- If $colour contains "white"
  - Return 2
- If $colour contains "green"
  - Return 16
- Return 9`,
    script: [["Renovator", "We went for the green in the end."]],
    says: [/tiles take 16 days to arrive/i],
  },
  {
    name: "a lookup by a colleague, in prose",
    playbook: `
# Delegate:Human
# Greeter
You staff the welcome desk at a science festival.
## Main
### Steps
- Ask Delegate for the $subject of the talk they are looking for
- Ask Scheduler to look up the venue for $subject
- Tell Delegate where the talk is
# Scheduler
You keep the festival's timetable.
## LookUpVenue($subject)
public: true

Looks up the venue of the talk on a subject.
### Steps
- If $subject contains "volcano"
  - Return "the Juniper Tent"
- Return "the Granite Pavilion"`,
    script: [["Delegate", "I'm trying to find the one on volcanoes."]],
    says: [/juniper/i],
    never: [/granite/i],
  },
];

/** Model-labelled. A manager gets a fact that only a specialist has, and ends the goal. */
export const GOALS: Scenario[] = [
  {
    name: "a ferry's pier",
    playbook: `
---
mode: agentic
goal: Ask the Harbourmaster which pier the island ferry leaves from, and give the answer.
max_turns: 8
---
# Coordinator
role: manager

You plan outings, and rely on your team for the facts.
# Harbourmaster
role: specialist

You run the harbour. The island ferry leaves from Cormorant Pier.`,
    script: [],
    says: [/cormorant/i],
  },
  {
    name: "an oven's temperature",
    playbook: `
---
mode: agentic
goal: Get the oven temperature for the rye loaf from the Baker, and state it.
max_turns: 8
---
# Editor
role: manager

You check a cookbook's details with your team.
# Baker
role: specialist

You bake the rye loaf at 235 degrees Celsius.`,
    script: [],
    says: [/\b235(?!\d)/],
  },
];
