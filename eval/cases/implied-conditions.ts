import type { ConditionCase } from "./conditions.js";

/** Model-labelled, and for tuning: the reply settles the condition in other words than its own. */
export const IMPLIED_CONDITIONS: ConditionCase[] = [
  [
    "the tenant wants to renew the lease",
    "Agent: Your lease ends in May. What are your plans?\nTenant: We'd love to stay another year.",
    "Agent: Your lease ends in May. What are your plans?\nTenant: We're moving to Leeds in April.",
  ],
  [
    "the patient is feeling better",
    "Agent: How are you today?\nPatient: The fever has gone and I ate a full breakfast.",
    "Agent: How are you today?\nPatient: Worse than yesterday, I barely slept.",
  ],
  [
    "the customer is angry",
    "Agent: How can I help?\nCustomer: This is the third time you've lost my parcel. Unbelievable.",
    "Agent: How can I help?\nCustomer: Just wondering when you open on Sunday.",
  ],
  [
    "the diner is vegetarian",
    "Agent: Any dietary needs?\nDiner: I don't eat meat or fish.",
    "Agent: Any dietary needs?\nDiner: None, I'll have the steak.",
  ],
  [
    "the request is urgent",
    "Agent: When do you need it?\nUser: Within the hour, the client is waiting.",
    "Agent: When do you need it?\nUser: Some time next month is fine.",
  ],
  [
    "the student understood the lesson",
    "Agent: Does that make sense?\nStudent: Ah, so you flip the fraction and multiply. Got it.",
    "Agent: Does that make sense?\nStudent: You lost me at the second step.",
  ],
  [
    "the manager approves the expense",
    "Agent: Shall I pay the 300 for the conference?\nManager: Go ahead.",
    "Agent: Shall I pay the 300 for the conference?\nManager: There's no budget left for that.",
  ],
  [
    "the caller wants to speak to a human",
    "Agent: What can I do for you?\nCaller: Get me a real person.",
    "Agent: What can I do for you?\nCaller: I'd like to check my balance.",
  ],
  [
    "the item arrived damaged",
    "Agent: How was the delivery?\nBuyer: The screen was cracked when I opened the box.",
    "Agent: How was the delivery?\nBuyer: A day early and in perfect shape.",
  ],
  [
    "the applicant has relevant experience",
    "Agent: Have you worked in a kitchen?\nApplicant: Six years as a line cook.",
    "Agent: Have you worked in a kitchen?\nApplicant: This would be my first job.",
  ],
  [
    "the traveller is flexible about dates",
    "Agent: When do you want to fly?\nTraveller: Any day in June works.",
    "Agent: When do you want to fly?\nTraveller: It has to be the 14th, for a wedding.",
  ],
  [
    "the user is a beginner",
    "Agent: How much Python do you know?\nUser: I installed it yesterday.",
    "Agent: How much Python do you know?\nUser: I've maintained a compiler in it for ten years.",
  ],
  [
    "the guest is travelling with children",
    "Agent: Who is coming with you?\nGuest: My two little boys.",
    "Agent: Who is coming with you?\nGuest: Just me.",
  ],
  [
    "the question is about billing",
    "Agent: What do you need help with?\nUser: I was charged twice in March.",
    "Agent: What do you need help with?\nUser: The app crashes when I open the camera.",
  ],
  [
    "the problem is technical",
    "Agent: What is going on?\nUser: The page shows error 500 when I log in.",
    "Agent: What is going on?\nUser: I'd like a copy of last month's invoice.",
  ],
  [
    "the player wants to keep playing",
    "Agent: That round is over.\nPlayer: Deal me in again!",
    "Agent: That round is over.\nPlayer: I'm off to bed, good night.",
  ],
  [
    "the reviewer asks for changes",
    "Agent: What do you think of the draft?\nReviewer: Cut the intro and fix the second table.",
    "Agent: What do you think of the draft?\nReviewer: Perfect, publish it.",
  ],
  [
    "the driver was injured",
    "Agent: Is everyone all right?\nDriver: My neck hurts and my arm is bleeding.",
    "Agent: Is everyone all right?\nDriver: Not a scratch on me, only the bumper.",
  ],
  [
    "the client accepts the quote",
    "Agent: It comes to 900 with parts.\nClient: Fair enough, book it in.",
    "Agent: It comes to 900 with parts.\nClient: That's daylight robbery, I'll go elsewhere.",
  ],
  [
    "the member wants to cancel",
    "Agent: What brings you here?\nMember: I never use the gym, so let's end it.",
    "Agent: What brings you here?\nMember: I'd like to add swimming to my plan.",
  ],
  [
    "the feedback is positive",
    "Agent: How was the workshop?\nAttendee: Best afternoon I've had all year.",
    "Agent: How was the workshop?\nAttendee: Two hours of my life wasted.",
  ],
  [
    "the feedback is negative",
    "Agent: How was the meal?\nDiner: Cold soup and a rude waiter.",
    "Agent: How was the meal?\nDiner: Every course was a delight.",
  ],
  [
    "the task is finished",
    "Agent: Where are we on the migration?\nEngineer: Shipped it last night.",
    "Agent: Where are we on the migration?\nEngineer: About halfway, I need three more days.",
  ],
  [
    "Priya is blocked",
    "Agent: How is your work going?\nPriya: I can't go on until legal sends the contract.",
    "Agent: How is your work going?\nPriya: Smoothly, I'll be done by noon.",
  ],
  [
    "the pet needs to see a vet",
    "Agent: How is your dog?\nOwner: He collapsed and is struggling to breathe.",
    "Agent: How is your dog?\nOwner: Bouncing around and eating well.",
  ],
  [
    "the shopper prefers delivery",
    "Agent: Delivery or collection?\nShopper: Bring it to my flat, please.",
    "Agent: Delivery or collection?\nShopper: I'll pick it up after work.",
  ],
  [
    "the shopper will pay by card",
    "Agent: How would you like to pay?\nShopper: Visa.",
    "Agent: How would you like to pay?\nShopper: I've got cash.",
  ],
  [
    "the user has already restarted the device",
    "Agent: Try switching it off and on.\nUser: Did that twice before calling.",
    "Agent: Try switching it off and on.\nUser: Oh, I hadn't thought of that.",
  ],
  [
    "the caller is an existing customer",
    "Agent: Have we met before?\nCaller: I've had an account with you since 2015.",
    "Agent: Have we met before?\nCaller: First time, a friend told me about you.",
  ],
  [
    "the user is confused",
    "Agent: Open the settings and choose Sync.\nUser: Wait, what settings? Where?",
    "Agent: Open the settings and choose Sync.\nUser: Done, it's syncing now.",
  ],
  [
    "the reader wants more detail",
    "Agent: In short, prices rose.\nReader: Can you break that down by month?",
    "Agent: In short, prices rose.\nReader: That's all I needed, cheers.",
  ],
  [
    "the volunteer can work weekends",
    "Agent: When are you free?\nVolunteer: Saturdays and Sundays.",
    "Agent: When are you free?\nVolunteer: Only Tuesday mornings.",
  ],
  [
    "the story is finished",
    "Agent: Shall we write another chapter?\nWriter: Let's end it there.",
    "Agent: Shall we write another chapter?\nWriter: Yes, the dragon should come back.",
  ],
  [
    "the hero attacks",
    "Agent: A troll blocks the bridge.\nPlayer: I swing my axe at its head.",
    "Agent: A troll blocks the bridge.\nPlayer: I turn around and run.",
  ],
  [
    "the player chooses to hide",
    "Agent: Footsteps approach.\nPlayer: I duck behind the barrels.",
    "Agent: Footsteps approach.\nPlayer: I step out and wave hello.",
  ],
  ["$animal is a bird", "$animal = sparrow", "$animal = goat"],
  ["$city is in Europe", "$city = Lisbon", "$city = Tokyo"],
  ["$dish is a dessert", "$dish = chocolate mousse", "$dish = onion soup"],
  ["$day is a weekend day", "$day = Saturday", "$day = Wednesday"],
  ["$vehicle has two wheels", "$vehicle = bicycle", "$vehicle = lorry"],
  ["$symptom is serious", "$symptom = crushing chest pain", "$symptom = a runny nose"],
  ["$review is a complaint", "$review = The zip broke on day one.", "$review = Fits well and looks great."],
  ["the topic is sport", "$topic = the cup final", "$topic = mortgage rates"],
  ["the weather is suitable for a picnic", "$weather = sunny and warm", "$weather = hail and strong wind"],
  [
    "the fault is minor",
    "Agent: What is wrong with the car?\nDriver: One wiper squeaks a bit.",
    "Agent: What is wrong with the car?\nDriver: The engine caught fire.",
  ],
  [
    "the case is complex",
    "Agent: What happened?\nClient: Three firms in two countries claim the estate and the will is disputed.",
    "Agent: What happened?\nClient: I just need one signature witnessed.",
  ],
  [
    "the fix worked",
    "Agent: Is it any better?\nUser: Back to normal, phew.",
    "Agent: Is it any better?\nUser: Still the same blank screen.",
  ],
  [
    "the user is not satisfied",
    "Agent: Does that answer it?\nUser: Hardly. You ignored half my question.",
    "Agent: Does that answer it?\nUser: Perfectly, thanks.",
  ],
  [
    "the guest does not need parking",
    "Agent: Will you need a parking space?\nGuest: We're coming by train.",
    "Agent: Will you need a parking space?\nGuest: One space for our van.",
  ],
  [
    "the order has not arrived",
    "Agent: What's the matter?\nBuyer: Two weeks and I'm still waiting for it.",
    "Agent: What's the matter?\nBuyer: I got it today but it's the wrong colour.",
  ],
  [
    "the candidate declines the offer",
    "Agent: We'd like to offer you the role.\nCandidate: I've already signed with another firm.",
    "Agent: We'd like to offer you the role.\nCandidate: Wonderful, when do I start?",
  ],
  [
    "the customer wants an upgrade",
    "Agent: What can I do for you?\nCustomer: I need more storage than my plan gives.",
    "Agent: What can I do for you?\nCustomer: I'd like something cheaper.",
  ],
  [
    "the customer thinks the price is too high",
    "Agent: It is 40 a month.\nCustomer: Ouch, I can't stretch to that.",
    "Agent: It is 40 a month.\nCustomer: Oh, less than I expected.",
  ],
  [
    "the user is ready to start",
    "Agent: Tell me when you're set.\nUser: Let's go.",
    "Agent: Tell me when you're set.\nUser: Give me five minutes.",
  ],
  [
    "the user asks for a hint",
    "Agent: What has keys but no locks?\nUser: I'm stuck, give me a clue.",
    "Agent: What has keys but no locks?\nUser: A piano.",
  ],
  [
    "the user is saying goodbye",
    "Agent: Your table is booked.\nUser: Lovely, see you then. Bye!",
    "Agent: Your table is booked.\nUser: Can we have one by the window?",
  ],
  [
    "the employee is sick",
    "Agent: Why are you off today?\nEmployee: I've been throwing up all night.",
    "Agent: Why are you off today?\nEmployee: It's my sister's wedding.",
  ],
  [
    "the trip is for business",
    "Agent: What takes you to Oslo?\nTraveller: Meetings with a supplier.",
    "Agent: What takes you to Oslo?\nTraveller: Our honeymoon!",
  ],
  [
    "the borrower is employed",
    "Agent: What do you do?\nBorrower: I'm a nurse at the city hospital.",
    "Agent: What do you do?\nBorrower: I was laid off in March and am still looking.",
  ],
  [
    "the resident is in danger",
    "Agent: What is happening?\nResident: There's smoke coming under my door.",
    "Agent: What is happening?\nResident: The bins weren't collected.",
  ],
  [
    "the lead is interested",
    "Agent: Our tool halves your paperwork.\nLead: Could you show me a demo on Friday?",
    "Agent: Our tool halves your paperwork.\nLead: Take me off your list.",
  ],
  [
    "Tomas raises a concern",
    "Agent: We launch on Monday.\nTomas: I'm worried the load tests haven't run.",
    "Agent: We launch on Monday.\nTomas: Brilliant, can't wait.",
  ],
  [
    "Mei agrees with the plan",
    "Agent: I suggest we move the release to June.\nMei: Makes sense to me.",
    "Agent: I suggest we move the release to June.\nMei: Customers would never forgive us.",
  ],
  [
    "the deadline can be met",
    "Agent: Will it be ready by Friday?\nDeveloper: With a day to spare.",
    "Agent: Will it be ready by Friday?\nDeveloper: We'd need a miracle.",
  ],
  [
    "the details are correct",
    "Agent: So that's two nights from 3 May.\nGuest: Spot on.",
    "Agent: So that's two nights from 3 May.\nGuest: Three nights, actually.",
  ],
  [
    "the user wants to change the address",
    "Agent: How can I help?\nUser: I've moved house, send my post to the new place.",
    "Agent: How can I help?\nUser: I forgot my password.",
  ],
  [
    "the user forgot the password",
    "Agent: How can I help?\nUser: I can't remember how to log in.",
    "Agent: How can I help?\nUser: I want to delete an old photo.",
  ],
  [
    "the message is off topic",
    "Agent: Ask me about our bikes.\nUser: Who will win the election?",
    "Agent: Ask me about our bikes.\nUser: Do you sell folding ones?",
  ],
  [
    "the listener likes the suggestion",
    "Agent: How about some jazz?\nListener: Ooh, just the thing.",
    "Agent: How about some jazz?\nListener: Ugh, anything but that.",
  ],
  [
    "the runner is tired",
    "Agent: How do your legs feel?\nRunner: Like lead. I can hardly stand.",
    "Agent: How do your legs feel?\nRunner: Fresh as a daisy.",
  ],
  [
    "the learner wants a harder exercise",
    "Agent: How was that one?\nLearner: Way too easy.",
    "Agent: How was that one?\nLearner: It nearly broke me.",
  ],
  [
    "the buyer has a receipt",
    "Agent: Do you have proof of purchase?\nBuyer: Right here in my wallet.",
    "Agent: Do you have proof of purchase?\nBuyer: I threw it out.",
  ],
  [
    "the product is still under warranty",
    "Agent: When did you buy it?\nBuyer: Last week.",
    "Agent: When did you buy it?\nBuyer: About fifteen years ago.",
  ],
  [
    "the guest wants breakfast included",
    "Agent: Shall I add breakfast?\nGuest: Please do.",
    "Agent: Shall I add breakfast?\nGuest: We'll eat out.",
  ],
  [
    "the tests passed",
    "Agent: What did the build say?\nEngineer: All green.",
    "Agent: What did the build say?\nEngineer: Four failures in checkout.",
  ],
  [
    "the payment was declined",
    "Agent: Did it go through?\nBuyer: The bank refused my card.",
    "Agent: Did it go through?\nBuyer: I've got the confirmation email.",
  ],
  [
    "the parent gives consent",
    "Agent: May Leo join the trip?\nParent: He has my blessing.",
    "Agent: May Leo join the trip?\nParent: I'd rather he stayed at school.",
  ],
  [
    "the user wants to reschedule",
    "Agent: You're booked for Tuesday.\nUser: Could we make it Thursday instead?",
    "Agent: You're booked for Tuesday.\nUser: Great, see you then.",
  ],
  [
    "the customer mentions a competitor",
    "Agent: Why are you leaving?\nCustomer: Vodafone offered me a better deal.",
    "Agent: Why are you leaving?\nCustomer: I'm moving abroad.",
  ],
  [
    "the user is in a hurry",
    "Agent: Shall I explain the options?\nUser: Quickly, my train leaves in two minutes.",
    "Agent: Shall I explain the options?\nUser: Take your time, I have all day.",
  ],
  [
    "the gardener has a sunny plot",
    "Agent: What is your garden like?\nGardener: South-facing, bright from dawn to dusk.",
    "Agent: What is your garden like?\nGardener: Dark, under big oak trees.",
  ],
  [
    "the cook has all the ingredients",
    "Agent: You need eggs, flour and milk.\nCook: Got the lot.",
    "Agent: You need eggs, flour and milk.\nCook: I'm out of eggs.",
  ],
];
