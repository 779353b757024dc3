import type { Scenario } from "../scenario.js";

/** Model-labelled. Playbooks and tools that a step calls in prose. */
export const CALLS: Scenario[] = [
  {
    name: "a check before the pitch",
    playbook: `
# Camper:Human
# Warden
You meet arrivals at a campsite.
## Main
### Steps
- Greet Camper
- Run the vehicle registration with Camper
- Tell Camper "Your pitch is past the willow tree."
## Vehicle registration
### Steps
- Ask Camper for their $number_plate
- Tell Camper "The barrier now opens for $number_plate."`,
    script: [["Camper", "It's KX19 TRV, the white van outside."]],
    says: [/barrier now opens for KX19 TRV\..*past the willow tree/is],
  },
  {
    name: "the second of two procedures",
    playbook: `
# Reader:Human
# Clerk
You look after a newspaper's subscribers.
## Main
### Steps
- Ask Reader why they are calling
- If the reader wants to end their subscription for good
  - Run the cancellation
- Otherwise
  - Run the holiday pause
## Cancellation
### Steps
- Tell Reader "Your last paper comes tomorrow."
## Holiday pause
### Steps
- Ask Reader for the $month in which deliveries should start again
- Tell Reader "Your paper will be back in $month."`,
    script: [
      ["Reader", "We're away at our daughter's for a while, so could you hold the paper until we get home?"],
      ["Reader", "September, please."],
    ],
    says: [/paper will be back in September\./i],
    never: [/last paper comes tomorrow/i],
  },
  {
    name: "a balance from a tool",
    playbook: `
# Shopper:Human
# Cashier
You work at the till of a garden centre.
## Main
### Steps
- Ask Shopper for the $card_number on their gift card
- Check the balance of the gift card
- Tell Shopper how much is left on it`,
    script: [["Shopper", "On the back it says GC-40215."]],
    says: [/\b(37|thirty[- ]seven)\b/i],
    tool: {
      name: "gift_card_balance",
      description: "Get the balance of a gift card",
      field: "card_number",
      expected: /GC-40215/,
      result: "37 euros left",
    },
  },
  {
    name: "a fault filed by a tool",
    playbook: `
# Neighbour:Human
# Officer
You answer the town council's street lighting line.
## Main
### Steps
- Ask Neighbour for the $street where the lamp is out
- Report the broken lamp to the repair crew
- Tell Neighbour "The crew has your report."`,
    script: [["Neighbour", "It's on Alder Lane, been dark for about a week now."]],
    says: [/crew has your report/i],
    tool: {
      name: "report_broken_lamp",
      description: "Report a broken street lamp to the repair crew",
      field: "street",
      expected: /Alder Lane/i,
      result: "Report filed",
    },
  },
];
