import type { ConditionCase } from "./conditions.js";

/** Model-labelled, and never used for tuning. Whoever tunes on their failures moves them to conditions.ts. */
export const HELD_OUT_CONDITIONS: ConditionCase[] = [
  [
    "user wants to reschedule",
    "Agent: How can I help?\nUser: Could we move my visit to another day?",
    "Agent: How can I help?\nUser: Where do I park when I come?",
  ],
  [
    "the customer wants a replacement",
    "Agent: What shall we do about the lamp?\nCustomer: Just send me another one.",
    "Agent: What shall we do about the lamp?\nCustomer: I'll keep it as it is.",
  ],
  [
    "the caller is reporting a theft",
    "Agent: What happened?\nCaller: Someone took my wallet on the bus.",
    "Agent: What happened?\nCaller: My neighbour's music is too loud.",
  ],
  [
    "user is asking about shipping",
    "Agent: What is your question?\nUser: How long does delivery to Spain take?",
    "Agent: What is your question?\nUser: Is this sweater made of wool?",
  ],
  [
    "the visitor wants to donate",
    "Agent: What brings you here?\nVisitor: I'd like to give 50 dollars to the shelter.",
    "Agent: What brings you here?\nVisitor: I'm looking for my lost cat.",
  ],
  [
    "Employee is requesting time off",
    "Agent: HR here.\nEmployee: I'd like a week of vacation in July.",
    "Agent: HR here.\nEmployee: My payslip has the wrong address.",
  ],
  [
    "the passenger is upset",
    "Agent: How was the flight?\nPassenger: Awful. Six hours late and no apology.",
    "Agent: How was the flight?\nPassenger: Smooth and right on time.",
  ],
  [
    "user is excited",
    "Agent: Your trip starts tomorrow.\nUser: I can't wait, this is going to be amazing!",
    "Agent: Your trip starts tomorrow.\nUser: Ugh. I wish I could stay home.",
  ],
  [
    "the patient feels better",
    "Agent: How are you today?\nPatient: Much improved, the fever is gone.",
    "Agent: How are you today?\nPatient: Worse, I was up all night coughing.",
  ],
  [
    "the guest enjoyed the tour",
    "Agent: How was the tour?\nGuest: Fascinating from start to finish.",
    "Agent: How was the tour?\nGuest: Dull. I nearly fell asleep.",
  ],
  [
    "Rita is worried",
    "Agent: How do you feel about the results?\nRita: I keep thinking something is terribly wrong.",
    "Agent: How do you feel about the results?\nRita: Great, it all came back clear.",
  ],
  [
    "user agrees",
    "Agent: Shall we go with the second option?\nUser: Sounds good.",
    "Agent: Shall we go with the second option?\nUser: No, I don't think so.",
  ],
  [
    "the details are correct",
    "Agent: Two adults on 5 June. Is that right?\nGuest: That's right.",
    "Agent: Two adults on 5 June. Is that right?\nGuest: No, it should be three.",
  ],
  [
    "the owner gives permission",
    "Agent: May we enter the flat on Monday?\nOwner: Of course.",
    "Agent: May we enter the flat on Monday?\nOwner: Absolutely not.",
  ],
  [
    "the error is gone",
    "Agent: Do you still see the error?\nUser: No, it works now.",
    "Agent: Do you still see the error?\nUser: Yes, it's still there.",
  ],
  [
    "user wants insurance",
    "Agent: Would you like to add insurance?\nUser: yes please",
    "Agent: Would you like to add insurance?\nUser: nah, skip it",
  ],
  [
    "the driver has a licence",
    "Agent: Do you hold a driving licence?\nDriver: I do, since 2015.",
    "Agent: Do you hold a driving licence?\nDriver: No, I failed the test.",
  ],
  [
    "the student understands",
    "Agent: Is that clear?\nStudent: Got it, thanks.",
    "Agent: Is that clear?\nStudent: Not really, I'm lost.",
  ],
  [
    "the payment did not go through",
    "Agent: Was the payment accepted?\nBuyer: No, my card was declined.",
    "Agent: Was the payment accepted?\nBuyer: Yes, I have the receipt.",
  ],
  [
    "the client is not interested",
    "Agent: Would a demo be useful?\nClient: No, stop calling me.",
    "Agent: Would a demo be useful?\nClient: Yes, I'd love to see one.",
  ],
  [
    "user doesn't like the design",
    "Agent: What do you think of the logo?\nUser: It's ugly.",
    "Agent: What do you think of the logo?\nUser: It's beautiful.",
  ],
  [
    "the tests are not passing",
    "Agent: How does the build look?\nDev: Twelve tests are failing.",
    "Agent: How does the build look?\nDev: All tests pass.",
  ],
  [
    "the question is easy",
    "Agent: What do you need?\nUser: What time do you open?\nNote: A simple fact answers it.",
    "Agent: What do you need?\nUser: How do I restructure my debts across three countries?\nNote: This is difficult and needs an expert.",
  ],
  [
    "the incident is critical",
    "Agent: What is going on?\nOperator: All servers are down and data is being lost.\nNote: A total outage.",
    "Agent: What is going on?\nOperator: One icon is the wrong shade of blue.\nNote: Only cosmetic.",
  ],
  [
    "the situation is dangerous",
    "Agent: What do you see?\nResident: Smoke is filling the stairwell and I smell gas.",
    "Agent: What do you see?\nResident: A pigeon is sitting on my balcony.",
  ],
  [
    "the applicant is qualified",
    "Agent: What is your training?\nApplicant: I'm a licensed electrician with ten years on the job.\nNote: Meets every requirement.",
    "Agent: What is your training?\nApplicant: None, I've never done this work.\nNote: Lacks the required licence.",
  ],
  [
    "the change is risky",
    "Agent: What does the change do?\nDev: It deletes old tables in production with no backup.\nNote: Data could be lost for good.",
    "Agent: What does the change do?\nDev: It fixes a spelling mistake in a comment.\nNote: Harmless.",
  ],
  ["$animal is a bird", "$animal = sparrow", "$animal = horse"],
  ["$drink contains alcohol", "$drink = red wine", "$drink = orange juice"],
  [
    "$review is a complaint",
    "$review = The staff ignored us and the food was cold",
    "$review = A lovely evening, thank you",
  ],
  [
    "everyone can attend",
    "Agent: Can you both come on Friday?\nUma: I'll be there.\nVic: Me too.",
    "Agent: Can you both come on Friday?\nUma: I'll be there.\nVic: Sorry, I can't make it.",
  ],
  [
    "the customer paid by card",
    "Agent: How did you pay?\nCustomer: With my Visa card.\nAgent: And when?\nCustomer: On Monday.",
    "Agent: How did you pay?\nCustomer: In cash.\nAgent: And when?\nCustomer: On Monday.",
  ],
];
