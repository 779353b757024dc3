import type { Scenario } from "../scenario.js";

/** Loops that must run the right number of times. */
export const LOOPS: Scenario[] = [
  {
    name: "until there are no more",
    playbook: `
# Buyer:Human
# Grocer
You take orders for vegetables.
## Main
### Steps
- $count = 0
- Ask Buyer if they want to add a box
- While the buyer wants another box
  - $count = $count + 1
  - Ask Buyer if they want another box
- Tell Buyer "You ordered $count boxes."`,
    script: [
      ["Buyer", "Yes please."],
      ["Buyer", "Yes, one more."],
      ["Buyer", "No, that's all."],
    ],
    says: [/ordered (2|two) boxes/i],
  },
  {
    name: "until it is accepted",
    playbook: `
# Client:Human
# Printer
You quote for printing posters.
## Main
### Steps
- $price = 50
- Ask Client if they accept a price of $price euros
- While the client has not accepted the price
  - $price = $price - 5
  - Ask Client if they accept a price of $price euros
- Tell Client "Agreed at $price euros."`,
    script: [
      ["Client", "No, that is too much."],
      ["Client", "Still too expensive."],
      ["Client", "Yes, I accept."],
    ],
    says: [/agreed at 40 euros/i],
  },
  {
    name: "once for each item",
    playbook: `
# Guest:Human
# Host
You collect ratings for a guest house.
## Main
### Steps
- For each topic in ["room", "breakfast"]
  - Ask Guest for a $score from 1 to 5 for the {topic}
  - Tell Guest "Noted: {topic} $score."
- Thank Guest`,
    script: [
      ["Guest", "I'd give it a 4."],
      ["Guest", "Only 2, sadly."],
    ],
    says: [/room 4/i, /breakfast 2/i],
  },
  {
    name: "a fixed number of times",
    playbook: `
# Captain:Human
# Marshal
You sign up teams for a relay race.
## Main
### Steps
- Repeat 2 times
  - Ask Captain for the next $runner_name
  - Tell Captain "$runner_name is on the list."
- Wish Captain good luck`,
    script: [
      ["Captain", "Put down Priya first."],
      ["Captain", "The other one is Tomas."],
    ],
    says: [/Priya is on the list/i, /Tomas is on the list/i],
  },
];
