import type { Scenario } from "../scenario.js";

/** Model-labelled. Loops that must run the right number of times. */
export const LOOPS: Scenario[] = [
  {
    name: "as long as the court time is extended",
    playbook: `
# Player:Human
# Steward
You look after the courts at a tennis club.
## Main
### Steps
- $minutes = 60
- Ask Player if they would like to extend their court time by half an hour
- While the player wants more time
  - $minutes = $minutes + 30
  - Ask Player if they would like a further half hour
- Tell Player "The court is yours for $minutes minutes."`,
    script: [
      ["Player", "Sure, we've only just warmed up."],
      ["Player", "Yeah, add another."],
      ["Player", "No, that'll be plenty."],
    ],
    says: [/court is yours for 120 minutes/i],
  },
  {
    name: "until it can be heard",
    playbook: `
# Listener:Human
# Fitter
You help people to set up a hearing aid.
## Main
### Steps
- $level = 3
- Ask Listener if they can hear the test tone clearly at level $level
- Until the listener hears the tone clearly
  - $level = $level + 1
  - Ask Listener if they can hear the test tone clearly at level $level
- Tell Listener "I have saved level $level as your setting."`,
    script: [
      ["Listener", "No, nothing at all."],
      ["Listener", "Not really, it's very faint."],
      ["Listener", "Ah yes, clear as a bell now."],
    ],
    says: [/saved level 5 as your setting/i],
  },
  {
    name: "a count for each kind of stock",
    playbook: `
# Volunteer:Human
# Supervisor
You run the weekly stock count at a food bank.
## Main
### Steps
- For each item in ["rice", "pasta"]
  - Ask Volunteer for the $number_of_bags of {item} on the shelf
  - Tell Volunteer "Stock of {item}: $number_of_bags."
- Thank Volunteer for their help`,
    script: [
      ["Volunteer", "I counted 18 just now."],
      ["Volunteer", "We're down to 7, I'm afraid."],
    ],
    says: [/stock of rice: 18\b.*stock of pasta: 7\b/is],
    never: [/stock of pasta: 18/i],
  },
  {
    name: "three scoops",
    playbook: `
# Customer:Human
# Server
You serve the three-scoop cone at an ice cream parlour.
## Main
### Steps
- Repeat 3 times
  - Ask Customer for the $flavour of the next scoop
  - Tell Customer "In goes the $flavour."
- Say goodbye to Customer`,
    script: [
      ["Customer", "Pistachio to start with."],
      ["Customer", "Hmm, let's try mango."],
      ["Customer", "And vanilla on top, please."],
    ],
    says: [/in goes the pistachio\..*in goes the mango\..*in goes the vanilla\./is],
  },
];
