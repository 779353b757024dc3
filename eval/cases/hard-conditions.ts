import type { ConditionCase } from "./conditions.js";

/** Model-labelled, and for tuning: the kinds of condition that a small model finds hard. */
export const HARD_CONDITIONS: ConditionCase[] = [
  // Refusals and other negative claims.
  [
    "the donor says no",
    "Agent: Would you give again this year?\nDonor: Not this year, sorry.",
    "Agent: Would you give again this year?\nDonor: Gladly, the same amount as before.",
  ],
  [
    "the editor rejects the article",
    "Agent: Can we run this piece?\nEditor: It isn't good enough to print.",
    "Agent: Can we run this piece?\nEditor: Put it on the front page.",
  ],
  [
    "the supplier refuses to lower the price",
    "Agent: Could you take ten percent off?\nSupplier: My price is final.",
    "Agent: Could you take ten percent off?\nSupplier: All right, ten percent off it is.",
  ],
  [
    "Nora disagrees",
    "Agent: I think we should hire two people.\nNora: That would be a mistake.",
    "Agent: I think we should hire two people.\nNora: I was thinking exactly the same.",
  ],
  [
    "the upload failed",
    "Agent: How did the upload go?\nUser: It stopped at 80% and gave an error.",
    "Agent: How did the upload go?\nUser: All the files are there now.",
  ],
  [
    "the player gives up",
    "Agent: Want another guess?\nPlayer: I'm out of ideas, just tell me.",
    "Agent: Want another guess?\nPlayer: Is it a giraffe?",
  ],
  [
    "the guest is unhappy with the room",
    "Agent: How is your room?\nGuest: It smells of smoke and the shower is broken.",
    "Agent: How is your room?\nGuest: Spacious and quiet, thank you.",
  ],
  [
    "the problem persists",
    "Agent: Try it now, please.\nUser: It does the same thing again.",
    "Agent: Try it now, please.\nUser: That sorted it.",
  ],
  [
    "the visitor has lost the ticket",
    "Agent: May I see your ticket?\nVisitor: I can't find it anywhere.",
    "Agent: May I see your ticket?\nVisitor: Here you are.",
  ],
  [
    "the answer is wrong",
    "Agent: What is 9 plus 3?\nPupil: 14\nNote: The sum is 12, so the pupil made a mistake.",
    "Agent: What is 9 plus 3?\nPupil: 12\nNote: The pupil got it right.",
  ],
  [
    "Omar is unavailable",
    "Agent: Can you meet at three?\nOmar: I'm booked all afternoon.",
    "Agent: Can you meet at three?\nOmar: Three is fine.",
  ],
  [
    "the subscriber opts out",
    "Agent: Shall we keep sending offers?\nSubscriber: Take me off the list.",
    "Agent: Shall we keep sending offers?\nSubscriber: Keep them coming.",
  ],
  [
    "the user dislikes the name",
    "Agent: What about the name Brightly?\nUser: Sounds cheap to me.",
    "Agent: What about the name Brightly?\nUser: Ooh, I like that.",
  ],
  [
    "the invoice is unpaid",
    "Agent: Have you settled the invoice?\nClient: Not yet, I'll do it next week.",
    "Agent: Have you settled the invoice?\nClient: I paid it on Tuesday.",
  ],
  [
    "the board is against the merger",
    "Agent: What does the board think of the merger?\nChair: We voted it down.",
    "Agent: What does the board think of the merger?\nChair: We all support it.",
  ],
  [
    "the caller denies the charge",
    "Agent: Did you make this purchase?\nCaller: That wasn't me.",
    "Agent: Did you make this purchase?\nCaller: Yes, that was me.",
  ],
  [
    "the delivery is late",
    "Agent: Has the sofa come?\nBuyer: It was due three days ago and I'm still waiting.",
    "Agent: Has the sofa come?\nBuyer: It came a day early.",
  ],
  [
    "the search was unsuccessful",
    "Agent: Did you find the file?\nClerk: I looked everywhere, nothing.",
    "Agent: Did you find the file?\nClerk: Got it, it was in the archive.",
  ],
  [
    "the customer complains",
    "Agent: How is everything?\nCustomer: We've waited an hour and the bread is stale.",
    "Agent: How is everything?\nCustomer: Delicious, thanks.",
  ],
  [
    "the user is unsure",
    "Agent: Which plan will you take?\nUser: Hmm, I can't decide.",
    "Agent: Which plan will you take?\nUser: The yearly one, definitely.",
  ],
  [
    "the tenant objects",
    "Agent: The rent goes up in May.\nTenant: That's unfair, I won't accept it.",
    "Agent: The rent goes up in May.\nTenant: Understood, that's reasonable.",
  ],
  ["the printer is still broken", "Agent: Does it print now?\nUser: no", "Agent: Does it print now?\nUser: yes"],
  [
    "the member declines the invitation",
    "Agent: Will you come to the gala?\nMember: I'll have to pass.",
    "Agent: Will you come to the gala?\nMember: Count me in!",
  ],
  [
    "the writer wants changes",
    "Agent: Here is the summary. Is it all right?\nWriter: Make it shorter and drop the last line.",
    "Agent: Here is the summary. Is it all right?\nWriter: Perfect as it is.",
  ],
  [
    "the user wants to stop",
    "Agent: Shall we do another exercise?\nUser: That's enough for today.",
    "Agent: Shall we do another exercise?\nUser: One more, please.",
  ],
  [
    "something is missing",
    "Agent: Is everything in the box?\nBuyer: The charger isn't there.",
    "Agent: Is everything in the box?\nBuyer: Yes, it's all here.",
  ],
  [
    "the patient is in pain",
    "Agent: How is the knee?\nPatient: It hurts with every step.",
    "Agent: How is the knee?\nPatient: Good as new.",
  ],
  [
    "the reviewer found problems",
    "Agent: How does the code look?\nReviewer: There's a leak and two unchecked errors.",
    "Agent: How does the code look?\nReviewer: Clean, nothing to add.",
  ],
  [
    "the offer is turned down",
    "Agent: We can offer 60,000 a year.\nCandidate: I'm afraid that's too low for me.",
    "Agent: We can offer 60,000 a year.\nCandidate: Wonderful, when do I start?",
  ],
  [
    "the user forgot the password",
    "Agent: Do you know your password?\nUser: No clue, it's been years.",
    "Agent: Do you know your password?\nUser: Yes, I have it written down.",
  ],
  [
    "the item is out of stock",
    "Agent: Do we have the grey one?\nWarehouse: We sold the last one yesterday.",
    "Agent: Do we have the grey one?\nWarehouse: Forty on the shelf.",
  ],
  [
    "the client is disappointed",
    "Agent: What do you make of the results?\nClient: I expected far more.",
    "Agent: What do you make of the results?\nClient: Better than I dared hope.",
  ],
  [
    "Pia cannot come",
    "Agent: Are you joining the hike?\nPia: I have to work that day.",
    "Agent: Are you joining the hike?\nPia: I'll bring sandwiches!",
  ],
  [
    "the user is rude",
    "Agent: How can I help?\nUser: Just do your job, you useless machine.",
    "Agent: How can I help?\nUser: Could you kindly check my balance?",
  ],
  [
    "the project is behind schedule",
    "Agent: How is the project going?\nLead: We've slipped by three weeks.",
    "Agent: How is the project going?\nLead: Right on track.",
  ],
  [
    "the shopper thinks it is too expensive",
    "Agent: It costs 300.\nShopper: Wow, I can't afford that.",
    "Agent: It costs 300.\nShopper: That's a bargain.",
  ],
  [
    "the parent withholds consent",
    "Agent: May we photograph your son?\nParent: I'd prefer you didn't.",
    "Agent: May we photograph your son?\nParent: Go right ahead.",
  ],
  [
    "the request is denied",
    "Agent: Can I take Friday off?\nBoss: Out of the question.",
    "Agent: Can I take Friday off?\nBoss: Sure, enjoy it.",
  ],
  // Topics and kinds of message.
  [
    "the message is a farewell",
    "Agent: Anything else?\nUser: Bye, see you next time.",
    "Agent: Anything else?\nUser: What's the weather in Rome?",
  ],
  ["the message is a greeting", "User: Hey there, good morning!", "User: My invoice total is wrong."],
  [
    "the user is making small talk",
    "Agent: What can I do for you?\nUser: Lovely day, isn't it? How are you?",
    "Agent: What can I do for you?\nUser: Export my orders as a spreadsheet.",
  ],
  [
    "the issue is technical",
    "Agent: What is the trouble?\nUser: The app freezes when I log in.",
    "Agent: What is the trouble?\nUser: I was billed for a month I didn't use.",
  ],
  [
    "the question is about food",
    "Agent: Ask away.\nGuest: Is breakfast included, and are there eggs?",
    "Agent: Ask away.\nGuest: Where can I park my van?",
  ],
  [
    "it is a legal matter",
    "Agent: What do you need?\nClient: My landlord is taking me to court.",
    "Agent: What do you need?\nClient: Ideas for my daughter's birthday party.",
  ],
  [
    "the caller is asking about opening hours",
    "Agent: How can I help?\nCaller: Until when are you there on Saturday?",
    "Agent: How can I help?\nCaller: Do you sell gift cards?",
  ],
  [
    "the user reports a bug",
    "Agent: What's up?\nUser: Clicking export does nothing at all.",
    "Agent: What's up?\nUser: It would be nice to have a dark theme.",
  ],
  [
    "the user suggests a feature",
    "Agent: What's on your mind?\nUser: You should add a calendar view.",
    "Agent: What's on your mind?\nUser: I can't remember my login.",
  ],
  [
    "the request concerns travel",
    "Agent: What do you need?\nEmployee: A flight to Oslo and two nights in a hotel.",
    "Agent: What do you need?\nEmployee: A new chair for my desk.",
  ],
  [
    "the customer mentions a competitor",
    "Agent: Why are you leaving?\nCustomer: Another provider offers the same for less.",
    "Agent: Why are you leaving?\nCustomer: I'm moving abroad.",
  ],
  [
    "the problem is with the network",
    "Agent: What's wrong?\nUser: The wifi drops every few minutes.",
    "Agent: What's wrong?\nUser: My screen is cracked.",
  ],
  [
    "the user asks a question",
    "Agent: Here is your report.\nUser: Why is March so low?",
    "Agent: Here is your report.\nUser: Thanks, got it.",
  ],
  [
    "the patient has a fever",
    "Agent: What are your symptoms?\nPatient: I'm burning up, 39.5 this morning.",
    "Agent: What are your symptoms?\nPatient: An itchy rash on my arm.",
  ],
  [
    "the visitor is looking for a job",
    "Agent: What brings you here?\nVisitor: Are you hiring at the moment?",
    "Agent: What brings you here?\nVisitor: I have a parcel for reception.",
  ],
  [
    "the topic is sports",
    "Agent: What shall we talk about?\nUser: Last night's football final.",
    "Agent: What shall we talk about?\nUser: Baking sourdough.",
  ],
  // Wishes and choices.
  [
    "the guest wants to book a table",
    "Agent: Good evening.\nGuest: Do you have room for four at eight?",
    "Agent: Good evening.\nGuest: I think I left my scarf there last night.",
  ],
  [
    "user wants to change the address",
    "Agent: How can I help?\nUser: I've moved, so send things to my new flat.",
    "Agent: How can I help?\nUser: When will my order ship?",
  ],
  [
    "the customer prefers email",
    "Agent: Phone or email?\nCustomer: Write to me, I never pick up.",
    "Agent: Phone or email?\nCustomer: Give me a ring.",
  ],
  [
    "the buyer chooses express shipping",
    "Agent: Standard or express?\nBuyer: The fast one, I need it tomorrow.",
    "Agent: Standard or express?\nBuyer: Standard is fine.",
  ],
  [
    "the diner wants dessert",
    "Agent: Anything sweet to finish?\nDiner: The cheesecake, please.",
    "Agent: Anything sweet to finish?\nDiner: Just the bill.",
  ],
  [
    "the user wants to pay in cash",
    "Agent: How will you pay?\nUser: I've got notes and coins.",
    "Agent: How will you pay?\nUser: By credit card.",
  ],
  [
    "the reader wants more detail",
    "Agent: That was the short version.\nReader: Could you go deeper into the second point?",
    "Agent: That was the short version.\nReader: That's all I needed.",
  ],
  [
    "the member wants to renew",
    "Agent: Your membership ends soon.\nMember: Sign me up for another year.",
    "Agent: Your membership ends soon.\nMember: Let it run out.",
  ],
  [
    "the user needs help",
    "Agent: How are you getting on?\nUser: I have no idea what to do next.",
    "Agent: How are you getting on?\nUser: Fine, nearly finished.",
  ],
  [
    "the customer wants to add another item",
    "Agent: Is that everything?\nCustomer: And a bottle of water.",
    "Agent: Is that everything?\nCustomer: Yes, that's it.",
  ],
  [
    "the learner wants a harder exercise",
    "Agent: How was that one?\nLearner: Way too easy, challenge me.",
    "Agent: How was that one?\nLearner: Tough, can we slow down?",
  ],
  [
    "the caller wants a callback",
    "Agent: The line is busy.\nCaller: Have someone ring me this afternoon.",
    "Agent: The line is busy.\nCaller: I'll hold.",
  ],
  [
    "the user wants to start over",
    "Agent: Here is the plan so far.\nUser: Scrap it all and begin again.",
    "Agent: Here is the plan so far.\nUser: Good, carry on.",
  ],
  [
    "the traveller picks the train",
    "Agent: Train or plane?\nTraveller: Rail, I hate flying.",
    "Agent: Train or plane?\nTraveller: I'll fly.",
  ],
  // Facts about someone or something.
  [
    "the caller is an existing customer",
    "Agent: Have you ordered from us before?\nCaller: Many times.",
    "Agent: Have you ordered from us before?\nCaller: This is my first order.",
  ],
  [
    "the guest is vegetarian",
    "Agent: Any dietary needs?\nGuest: I don't eat meat.",
    "Agent: Any dietary needs?\nGuest: No, I'd love the steak.",
  ],
  [
    "the applicant can drive",
    "Agent: Do you drive?\nApplicant: I've had my own van for years.",
    "Agent: Do you drive?\nApplicant: I never learned.",
  ],
  [
    "the device is under warranty",
    "Agent: When did you buy it?\nOwner: Last month.\nNote: The warranty lasts two years, so it is covered.",
    "Agent: When did you buy it?\nOwner: Six years ago.\nNote: The warranty has expired.",
  ],
  [
    "someone is injured",
    "Agent: Is everyone all right?\nDriver: My passenger's arm is bleeding.",
    "Agent: Is everyone all right?\nDriver: We're all fine, just shaken.",
  ],
  [
    "the user has a pet",
    "Agent: Who lives with you?\nUser: My husband and our old spaniel.",
    "Agent: Who lives with you?\nUser: I live alone.",
  ],
  [
    "the task is finished",
    "Agent: Where are you with the slides?\nIntern: Sent them an hour ago.",
    "Agent: Where are you with the slides?\nIntern: About halfway.",
  ],
  [
    "the user is a student",
    "Agent: What do you do?\nUser: Second year of biology at university.",
    "Agent: What do you do?\nUser: I'm a retired bus driver.",
  ],
  [
    "the trip is for business",
    "Agent: What is the trip for?\nTraveller: A sales conference.",
    "Agent: What is the trip for?\nTraveller: Our honeymoon.",
  ],
  [
    "the user has tried restarting",
    "Agent: What have you tried?\nUser: I turned it off and on twice.",
    "Agent: What have you tried?\nUser: Nothing so far.",
  ],
  [
    "the customer has the order number",
    "Agent: Do you have your order number?\nCustomer: It's 88213.",
    "Agent: Do you have your order number?\nCustomer: I deleted the email.",
  ],
  [
    "the house has a garden",
    "Agent: Describe the house.\nSeller: Three bedrooms and a big lawn with apple trees.",
    "Agent: Describe the house.\nSeller: A top-floor flat with no outside space.",
  ],
  [
    "consensus is reached",
    "Agent: Do we all back plan B?\nAna: I do.\nRaj: Same here.",
    "Agent: Do we all back plan B?\nAna: I do.\nRaj: I still think plan A is better.",
  ],
  [
    "the meeting was successful",
    "Agent: How did the meeting go?\nRep: They signed on the spot.",
    "Agent: How did the meeting go?\nRep: They walked out after ten minutes.",
  ],
  [
    "the instructions are clear",
    "Agent: Do you know what to do?\nWorker: Yes, crystal clear.",
    "Agent: Do you know what to do?\nWorker: Which valve do you mean?",
  ],
  [
    "the matter can wait",
    "Agent: How soon do you need it?\nClient: Any time next month.",
    "Agent: How soon do you need it?\nClient: Within the hour!",
  ],
  [
    "the damage is serious",
    "Agent: What happened to the roof?\nOwner: Half of it blew off and rain is coming in.",
    "Agent: What happened to the roof?\nOwner: One tile has a small chip.",
  ],
  [
    "the issue is simple",
    "Agent: What's the issue?\nCustomer: How do I turn on notifications?",
    "Agent: What's the issue?\nCustomer: Records vanish at random across all our sites and three engineers couldn't find out why.",
  ],
  [
    "the request is vague",
    "Agent: What should I make?\nClient: Something nice, you know.",
    "Agent: What should I make?\nClient: A blue A4 poster with our logo and the date, 4 June.",
  ],
  [
    "the user says thanks",
    "Agent: Your card is on its way.\nUser: Much appreciated!",
    "Agent: Your card is on its way.\nUser: How long will it take?",
  ],
  // Variables.
  ["$fruit is a citrus fruit", "$fruit = lemon", "$fruit = banana"],
  ["$language is a programming language", "$language = Python", "$language = Portuguese"],
  ["$country is in Asia", "$country = Vietnam", "$country = Peru"],
  ["$month is in winter", "$month = January", "$month = July"],
  ["$feedback is positive", "$feedback = Quick and friendly service", "$feedback = Nobody ever answered my calls"],
  ["$job is in healthcare", "$job = nurse", "$job = plumber"],
  ["$item is fragile", "$item = crystal vase", "$item = wool blanket"],
  ["$answer means yes", "$answer = sure thing", "$answer = no way"],
  ["$issue is about payment", "$issue = my card keeps being declined", "$issue = the map will not load"],
  ["$vehicle has two wheels", "$vehicle = bicycle", "$vehicle = lorry"],
  ["$weather is bad", "$weather = hail and strong wind", "$weather = warm and sunny"],
  ["$result is an error", "$result = connection timed out", "$result = 12 rows saved"],
];
