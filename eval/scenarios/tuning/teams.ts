import type { Scenario } from "../scenario.js";

/** Several people in one meeting. */
export const MEETINGS: Scenario[] = [
  {
    name: "a value from each",
    playbook: `
# Ines:Human
# Kofi:Human
# Chair
You chair a book club.
## Club meeting
meeting: true
required_attendees: [Ines, Kofi]
### Steps
- Welcome everyone
- Ask Ines for the $month of the next meeting
- Ask Kofi for the $city to meet in
- Tell everyone "We meet in $city in $month."`,
    script: [
      ["Ines", "Let's say October."],
      ["Kofi", "Ghent is easiest for most of us."],
    ],
    says: [/meet in Ghent in October/i],
  },
  {
    name: "one proposes, one decides",
    playbook: `
# Designer:Human
# Director:Human
# Producer
You run a theatre's production meetings.
## Production meeting
meeting: true
required_attendees: [Designer, Director]
### Steps
- Welcome everyone
- Ask Designer for the $cost of the set
- Ask Director if they approve the cost
- If the director approves
  - Tell everyone "Building starts, for $cost."
- Otherwise
  - Tell everyone "We need a plan under $cost."`,
    script: [
      ["Designer", "It comes to 7200 with the paint."],
      ["Director", "No, we cannot afford that."],
    ],
    says: [/plan under \D?7,?200/i],
    never: [/building starts/i],
  },
];

/** One agent hands work to another. */
export const DELEGATION: Scenario[] = [
  {
    name: "a colleague's playbook, by name",
    playbook: `
# Sender:Human
# Counter
You serve at a post office.
## Main
### Steps
- Ask Sender for the parcel's $weight in kilos
- $price = Pricer.Postage($weight)
- Tell Sender "That is $price euros."
# Pricer
You price parcels.
## Postage($kilos)
public: true
### Steps
- Return 4 + 2 * float($kilos)`,
    script: [["Sender", "The scale says 3."]],
    says: [/10 euros/i],
  },
  {
    name: "a colleague's playbook, in prose",
    playbook: `
# Cook:Human
# Buyer
You order for a kitchen.
## Main
### Steps
- Ask Cook for the $ingredient that they need
- Ask Storekeeper to find the shelf of $ingredient
- Tell Cook which shelf it is on
# Storekeeper
You know the store room.
## FindShelf($ingredient)
public: true

Finds the shelf that an ingredient is on.
### Steps
- If $ingredient contains "saffron"
  - Return "shelf K9"
- Return "shelf A1"`,
    script: [["Cook", "We have run out of saffron."]],
    says: [/K9/],
    never: [/A1/],
  },
];

/** A manager gets a fact that only a specialist has, and ends the goal. */
export const GOALS: Scenario[] = [
  {
    name: "an opening hour",
    playbook: `
---
mode: agentic
goal: Find out from the Curator when the museum opens on Sundays, and report it.
max_turns: 8
---
# Lead
role: manager

You get answers from your team.
# Curator
role: specialist

You know that the museum opens at 11 on Sundays.`,
    script: [],
    says: [/\b(11|eleven)/i],
  },
  {
    name: "a room's capacity",
    playbook: `
---
mode: agentic
goal: Find out from the Steward how many people the hall seats, and report it.
max_turns: 8
---
# Planner
role: manager

You get answers from your team.
# Steward
role: specialist

You know that the hall seats 340 people.`,
    script: [],
    says: [/\b340\b/],
  },
];
