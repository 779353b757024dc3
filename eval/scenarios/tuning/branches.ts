import type { Scenario } from "../scenario.js";

/** Conditions that a model judges. */
export const BRANCHES: Scenario[] = [
  {
    name: "a yes",
    playbook: `
# Diner:Human
# Waiter
You wait at tables.
## Main
### Steps
- Ask Diner if they would like dessert
- If the diner wants dessert
  - Tell Diner "Here is the dessert menu."
- Otherwise
  - Tell Diner "Here is the bill."`,
    script: [["Diner", "Oh go on then, yes."]],
    says: [/dessert menu/i],
    never: [/the bill/i],
  },
  {
    name: "a no",
    playbook: `
# Driver:Human
# Clerk
You hand over hire cars.
## Main
### Steps
- Ask Driver if they want extra insurance
- If the driver wants the insurance
  - Tell Driver "That adds nine euros a day."
- Otherwise
  - Tell Driver "Your price stays the same."`,
    script: [["Driver", "No thanks, my own policy covers it."]],
    says: [/price stays the same/i],
    never: [/nine euros/i],
  },
  {
    name: "a condition that must be inferred",
    playbook: `
# Caller:Human
# Operator
You answer for a gas company.
## Main
### Steps
- Ask Caller what the problem is
- If the problem is an emergency
  - Tell Caller "Leave the building now."
- Otherwise
  - Tell Caller "We will write within a week."`,
    script: [["Caller", "There is a strong smell of gas in my kitchen and I feel dizzy."]],
    says: [/leave the building/i],
    never: [/within a week/i],
  },
  {
    name: "one of three ways",
    playbook: `
# Shopper:Human
# Helper
You answer for an online shop.
## Main
### Steps
- Ask Shopper how you can help
- If the shopper wants a refund
  - Tell Shopper "The returns desk will take over."
- Otherwise if the shopper is asking about a delivery
  - Tell Shopper "The courier desk will take over."
- Otherwise
  - Tell Shopper "The front desk will take over."`,
    script: [["Shopper", "My parcel was due on Monday. When will it get here?"]],
    says: [/courier desk/i],
    never: [/returns desk|front desk/i],
  },
];
