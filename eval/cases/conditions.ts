/**
 * Model-labelled. Each condition comes with a history in which it holds and one in which it does not.
 * A line is `Name: words`, `Note: words` for the agent's own note, or `$name = value`. The agent is `Agent`.
 */
export type ConditionCase = [condition: string, holds: string, fails: string];

/** For tuning. */
export const CONDITIONS: ConditionCase[] = [
  // What someone wants.
  [
    "user wants a refund",
    "Agent: How can I help?\nUser: The kettle leaks. I'd like my money back.",
    "Agent: How can I help?\nUser: The kettle leaks. Please send me a new one.",
  ],
  [
    "the guest wants to cancel",
    "Agent: What can I do for you?\nGuest: We can't come on Friday after all, please drop the booking.",
    "Agent: What can I do for you?\nGuest: Could we add one more chair to our Friday booking?",
  ],
  [
    "caller wants to speak to a human",
    "Agent: What do you need?\nCaller: Put me through to a real person.",
    "Agent: What do you need?\nCaller: Just your opening hours.",
  ],
  [
    "user is asking about pricing",
    "Agent: Hi, what brings you here?\nUser: How much is the team plan per month?",
    "Agent: Hi, what brings you here?\nUser: How do I export my notes as PDF?",
  ],
  [
    "the patient needs an appointment",
    "Agent: Clinic desk, how can I help?\nPatient: Can I see Dr. Rao some time next week?",
    "Agent: Clinic desk, how can I help?\nPatient: I only wanted to update my postal address.",
  ],
  [
    "customer wants delivery",
    "Agent: Delivery or pickup?\nCustomer: Bring it to my flat please.",
    "Agent: Delivery or pickup?\nCustomer: I'll collect it myself.",
  ],
  ["user wants to quit", "Agent: Your move.\nUser: I'm done, goodbye.", "Agent: Your move.\nUser: Knight to f3."],
  [
    "the traveller wants a window seat",
    "Agent: Any seat preference?\nTraveller: I love looking outside, so by the window.",
    "Agent: Any seat preference?\nTraveller: Aisle, I get up a lot.",
  ],
  [
    "the question is about billing",
    "Agent: What is your question?\nUser: Why was my card charged twice in March?",
    "Agent: What is your question?\nUser: Why does the app crash when I open the camera?",
  ],
  [
    "the request is about hardware",
    "Agent: IT desk here.\nEmployee: My monitor flickers and the keyboard is missing a key.",
    "Agent: IT desk here.\nEmployee: I need access to the payroll spreadsheet.",
  ],
  [
    "Member wants to upgrade",
    "Agent: How is your plan working out?\nMember: I keep running out of space, move me to premium.",
    "Agent: How is your plan working out?\nMember: The basic one is plenty, I'll stay on it.",
  ],
  [
    "the student asks for a hint",
    "Agent: What is 17 times 6?\nStudent: I'm stuck, can you give me a clue?",
    "Agent: What is 17 times 6?\nStudent: It's 102.",
  ],
  // How someone feels.
  [
    "the customer is happy",
    "Agent: How was your stay?\nCustomer: Wonderful, we loved every minute.",
    "Agent: How was your stay?\nCustomer: The room was dirty and nobody cared.",
  ],
  [
    "user is frustrated",
    "Agent: How is it going?\nUser: This is the third time I've explained this! Ridiculous.",
    "Agent: How is it going?\nUser: All smooth so far, thanks.",
  ],
  [
    "the caller is angry",
    "Agent: How can I help?\nCaller: You people lost my parcel again. I've had enough!",
    "Agent: How can I help?\nCaller: Good morning! I'd like to check on a parcel, no rush.",
  ],
  [
    "client is satisfied with the draft",
    "Agent: What do you think of the draft?\nClient: Spot on, exactly what I hoped for.",
    "Agent: What do you think of the draft?\nClient: It misses the point. Start over.",
  ],
  [
    "the feedback is negative",
    "Agent: Any feedback on the course?\nLearner: Boring and far too long.",
    "Agent: Any feedback on the course?\nLearner: Clear, lively and useful.",
  ],
  [
    "the student is confused",
    "Agent: So the fractions cancel out.\nStudent: Wait, what? I don't get where the 3 went.",
    "Agent: So the fractions cancel out.\nStudent: Ah, that makes sense now.",
  ],
  [
    "Sam is nervous",
    "Agent: How do you feel about tomorrow?\nSam: I can't sleep, I'm sure I'll mess it up.",
    "Agent: How do you feel about tomorrow?\nSam: Relaxed. I've prepared well.",
  ],
  [
    "the review is positive",
    "Agent: Tell us about the meal.\nDiner: Best noodles in town, we'll be back.",
    "Agent: Tell us about the meal.\nDiner: Cold soup and a rude waiter.",
  ],
  // Short answers, which mean nothing without the question.
  ["user confirms", "Agent: Shall I place the order?\nUser: yes", "Agent: Shall I place the order?\nUser: no"],
  [
    "the manager approves",
    "Agent: Do you approve this expense?\nManager: Sure, go ahead.",
    "Agent: Do you approve this expense?\nManager: Not this time.",
  ],
  [
    "issue is resolved",
    "Agent: Did restarting the router fix it?\nCustomer: Yep, all working now.",
    "Agent: Did restarting the router fix it?\nCustomer: Nope, still no connection.",
  ],
  [
    "the fix worked",
    "Agent: Try printing again. Does it work?\nUser: It does, thanks!",
    "Agent: Try printing again. Does it work?\nUser: Same error as before.",
  ],
  ["user wants to play again", "Agent: Another round?\nUser: Absolutely", "Agent: Another round?\nUser: No thanks"],
  [
    "the guest has allergies",
    "Agent: Do you have any allergies?\nGuest: Yes, peanuts.",
    "Agent: Do you have any allergies?\nGuest: None at all.",
  ],
  [
    "customer has more questions",
    "Agent: Anything else?\nCustomer: Yes, what about the warranty?",
    "Agent: Anything else?\nCustomer: No, that's all.",
  ],
  [
    "Buyer accepts the offer",
    "Agent: I can do 450. Deal?\nBuyer: Deal.",
    "Agent: I can do 450. Deal?\nBuyer: Too high for me.",
  ],
  [
    "the tenant agrees to the terms",
    "Agent: Do you accept these terms?\nTenant: ok, fine by me",
    "Agent: Do you accept these terms?\nTenant: I can't sign that.",
  ],
  [
    "user has an account",
    "Agent: Have you registered with us before?\nUser: I have, last year.",
    "Agent: Have you registered with us before?\nUser: Never, this is my first visit.",
  ],
  ["Lee is ready", "Agent: Ready to begin?\nLee: Let's go!", "Agent: Ready to begin?\nLee: Give me ten more minutes."],
  [
    "the user declines",
    "Agent: Would you like our newsletter?\nUser: No, thank you.",
    "Agent: Would you like our newsletter?\nUser: Yes, please.",
  ],
  // Negated.
  [
    "the customer is not satisfied",
    "Agent: Are you happy with the repair?\nCustomer: No, it rattles worse than before.",
    "Agent: Are you happy with the repair?\nCustomer: Yes, it runs like new.",
  ],
  [
    "the problem is not fixed",
    "Agent: Can you log in now?\nUser: Still locked out.",
    "Agent: Can you log in now?\nUser: Yes, I'm in.",
  ],
  [
    "user doesn't want to continue",
    "Agent: Shall we go on?\nUser: No, let's stop here.",
    "Agent: Shall we go on?\nUser: Yes, keep going.",
  ],
  [
    "the shopper does not have a receipt",
    "Agent: Do you have the receipt?\nShopper: I threw it away.",
    "Agent: Do you have the receipt?\nShopper: Yes, it's right here.",
  ],
  [
    "the package has not arrived",
    "Agent: Did the package come?\nUser: Nothing yet, I'm still waiting.",
    "Agent: Did the package come?\nUser: It came this morning.",
  ],
  [
    "Kim isn't available on Monday",
    "Agent: Does Monday suit you?\nKim: Sorry, I'm away on Monday.",
    "Agent: Does Monday suit you?\nKim: Monday is perfect.",
  ],
  [
    "there are no objections",
    "Agent: Any objections to the plan?\nPat: None, it looks good.",
    "Agent: Any objections to the plan?\nPat: Yes, I object, the budget is far too small.",
  ],
  [
    "the reviewer did not approve",
    "Agent: Can this be merged?\nReviewer: No. It needs tests first.",
    "Agent: Can this be merged?\nReviewer: Approved, ship it.",
  ],
  // Judgement, at times after a note.
  [
    "the problem is easy to fix",
    "Agent: What's wrong?\nUser: I forgot where the mute button is.\nNote: A basic question that takes one step.",
    "Agent: What's wrong?\nUser: Our database is corrupted and the backups fail too.\nNote: A serious failure that needs a specialist.",
  ],
  [
    "the case is complex",
    "Agent: Tell me what happened.\nClient: Three companies in two countries are suing each other over my patent.\nNote: Many parties and legal systems are involved.",
    "Agent: Tell me what happened.\nClient: I just need one signature witnessed.\nNote: A routine task of a few minutes.",
  ],
  [
    "it is an emergency",
    "Agent: What is the matter?\nCaller: My father collapsed and isn't breathing!",
    "Agent: What is the matter?\nCaller: I'd like to renew a prescription next month.",
  ],
  [
    "the ticket is urgent",
    "Agent: Describe the problem.\nUser: Checkout is down for all customers and we lose money every minute.",
    "Agent: Describe the problem.\nUser: There's a small typo in the footer, fix it whenever.",
  ],
  [
    "request is simple",
    "Agent: What do you need?\nUser: How do I change my profile picture?",
    "Agent: What do you need?\nUser: We must migrate forty servers with no downtime, and two of them crash at random.",
  ],
  [
    "the repair is minor",
    "Agent: What's the damage?\nDriver: A tiny scratch on the mirror.",
    "Agent: What's the damage?\nDriver: The engine caught fire and the front is crushed.",
  ],
  [
    "the candidate is experienced",
    "Agent: Tell me about your background.\nCandidate: Twelve years leading backend teams.\nNote: A senior profile.",
    "Agent: Tell me about your background.\nCandidate: I just finished school, this would be my first job.\nNote: No work history yet.",
  ],
  [
    "the message is spam",
    "Visitor: CONGRATULATIONS you won $1,000,000, click here to claim!\nNote: It looks like a scam advert.",
    "Visitor: Hello, is the library open on Sunday?\nNote: An ordinary question.",
  ],
  [
    "the answer is correct",
    "Agent: What is the capital of France?\nStudent: Paris\nNote: Paris is right.",
    "Agent: What is the capital of France?\nStudent: Rome\nNote: That is wrong, it is Paris.",
  ],
  [
    "the claim is suspicious",
    "Agent: What was stolen?\nClaimant: Five gold watches, no receipts, and don't call the police.\nNote: There are several signs of fraud.",
    "Agent: What was stolen?\nClaimant: My bike. Here are the receipt and the police report.\nNote: Everything is in order.",
  ],
  [
    "the symptoms are severe",
    "Agent: How do you feel?\nPatient: Crushing chest pain and I can barely stand.\nNote: This may be life-threatening.",
    "Agent: How do you feel?\nPatient: A slightly runny nose.\nNote: Probably a mild cold.",
  ],
  [
    "the task is straightforward",
    "Agent: What should I do?\nOwner: Rename one file.\nNote: It is quick and has no risks.",
    "Agent: What should I do?\nOwner: Rewrite the payment system for twelve currencies.\nNote: It is large and has many unknowns.",
  ],
  // Variables.
  ["$status is shipped", "$status = shipped yesterday", "$status = cancelled"],
  ["$dish is vegetarian", "$dish = tomato and basil salad", "$dish = beef steak"],
  ["$city is in Europe", "$city = Madrid", "$city = Tokyo"],
  ["$pet is a dog", "$pet = labrador", "$pet = goldfish"],
  ["$comment is polite", "$comment = Thank you so much for your help", "$comment = Shut up, you idiot"],
  ["$reason mentions damage", "$reason = the screen arrived cracked", "$reason = I ordered the wrong size"],
  [
    "the order is large",
    "$quantity = 5000 boxes\nAgent: How many do you need?\nBuyer: 5000 boxes, a full truck.",
    "$quantity = one\nAgent: How many do you need?\nBuyer: Just one.",
  ],
  ["$day is a weekend day", "$day = Saturday", "$day = Tuesday"],
  // Longer talks, and several people.
  [
    "the team agrees",
    "Agent: Shall we launch on Monday?\nIda: Yes.\nAgent: And you, Tom?\nTom: Agreed, Monday it is.",
    "Agent: Shall we launch on Monday?\nIda: Yes.\nAgent: And you, Tom?\nTom: No way, I strongly disagree.",
  ],
  [
    "Engineer thinks it is feasible",
    "Agent: What is the goal?\nLead: Offline mode by June.\nAgent: Can it be built?\nEngineer: Yes, that's quite doable.",
    "Agent: What is the goal?\nLead: Offline mode by June.\nAgent: Can it be built?\nEngineer: Impossible in that time.",
  ],
  [
    "the user is done shopping",
    "Agent: What would you like?\nUser: Two apples.\nAgent: Added. Anything more?\nUser: That's everything, check out please.",
    "Agent: What would you like?\nUser: Two apples.\nAgent: Added. Anything more?\nUser: Also some milk and bread.",
  ],
  [
    "the customer likes the suggestion",
    "Agent: How about the red coat?\nCustomer: Ugh, no.\nAgent: And the blue one?\nCustomer: Oh, that one is lovely!",
    "Agent: How about the red coat?\nCustomer: Nice colour, but too warm.\nAgent: And the blue one?\nCustomer: I hate it.",
  ],
  [
    "the item is damaged",
    "Agent: What is the order number?\nUser: 5521\nAgent: And what went wrong?\nUser: The vase came in three pieces.",
    "Agent: What is the order number?\nUser: 5521\nAgent: And what went wrong?\nUser: Nothing, it's perfect. I want a second one.",
  ],
  [
    "the visitor is travelling with children",
    "Agent: Who is coming?\nVisitor: Me, my wife and our two kids.\nAgent: When?\nVisitor: In May.",
    "Agent: Who is coming?\nVisitor: Only me.\nAgent: When?\nVisitor: In May.",
  ],
  [
    "user gave an email address",
    "Agent: How can we reach you?\nUser: mia@example.org",
    "Agent: How can we reach you?\nUser: I'd rather not say.",
  ],
  [
    "the user is a beginner",
    "Agent: Have you cooked before?\nUser: Never, I can't even boil an egg.",
    "Agent: Have you cooked before?\nUser: I've been a chef for twenty years.",
  ],
  // Of all the kinds above.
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
