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
  // Longer talk, several people, and replies that only imply their answer.
  [
    "the party is larger than 8",
    "Agent: How many will be dining?\nGuest: Twelve, it's a leaving do.\n$party_size = Twelve",
    "Agent: How many will be dining?\nGuest: Five, it's a leaving do.\n$party_size = Five",
  ],
  [
    "the player wants another round",
    "Agent: You win that one, 3 to 2! Play again?\nPlayer: haha ok one more then bed",
    "Agent: You win that one, 3 to 2! Play again?\nPlayer: haha good game, but I'm off to bed",
  ],
  [
    "the request is urgent",
    "Agent: When do you need the replacement laptop?\nEmployee: I present to the board in forty minutes and have nothing to do it on.",
    "Agent: When do you need the replacement laptop?\nEmployee: Whenever there's a spare. The old one will limp along for another month or two.",
  ],
  [
    "the message is off topic",
    "Agent: I can help with council bin collections. What do you need?\nResident: who do you reckon wins the league this year",
    "Agent: I can help with council bin collections. What do you need?\nResident: nobody came for the green one on tuesday",
  ],
  [
    "the member has changed their mind about cancelling",
    "Member: I want to cancel my gym membership.\nAgent: I can do that. Just so you know, the pool reopens on Monday.\nMember: Oh, does it? In that case leave it running.",
    "Member: I want to cancel my gym membership.\nAgent: I can do that. Just so you know, the pool reopens on Monday.\nMember: Good to know, but I'm moving away, so go ahead.",
  ],
  [
    "the tenant reports a plumbing issue",
    "Agent: Maintenance line. What needs fixing?\nTenant: theres water dripping from the pipe under the kitchen sink",
    "Agent: Maintenance line. What needs fixing?\nTenant: the light in the kitchen keeps flickering",
  ],
  [
    "the order has already shipped",
    "Customer: Can I still change the colour on order 5512?\n$order_id = 5512\n$status = in transit with the courier",
    "Customer: Can I still change the colour on order 5512?\n$order_id = 5512\n$status = waiting to be packed",
  ],
  [
    "the user has more questions",
    "Agent: So the warranty lasts two years. Anything else?\nUser: Thanks. Oh, and does it cover the battery?",
    "Agent: So the warranty lasts two years. Anything else?\nUser: Thanks, that's everything I needed.",
  ],
  [
    "the prospect mentions a competitor",
    "Agent: What's prompting you to look at our CRM?\nProspect: We're on Salesforce now and the renewal quote made my eyes water.",
    "Agent: What's prompting you to look at our CRM?\nProspect: We've grown to twenty reps and sticky notes don't cut it any more.",
  ],
  [
    "the candidate has management experience",
    "Agent: Tell me about your last role.\nCandidate: I ran the night shift at a warehouse, with twelve people reporting to me.",
    "Agent: Tell me about your last role.\nCandidate: It was my first job. I picked orders on the night shift and reported to the floor manager.",
  ],
  [
    "the caller's identity is verified",
    "Agent: Please give me your date of birth and postcode.\nCaller: 2 June 1975, BS3 4QT.\nNote: Both details match the account.",
    "Agent: Please give me your date of birth and postcode.\nCaller: 2 June 1975, BS3 4QT.\nNote: The date of birth does not match the account.",
  ],
  [
    "the problem is fixed",
    "User: The printer shows as offline.\nAgent: Please remove it in Settings and add it again.\nUser: Did that, and out comes the test page!",
    "User: The printer shows as offline.\nAgent: Please remove it in Settings and add it again.\nUser: Did that, same message as before.",
  ],
  [
    "the student seems confused",
    "Agent: To divide by a fraction, flip it and multiply.\nStudent: wait flip which one?? and why are we timesing now",
    "Agent: To divide by a fraction, flip it and multiply.\nStudent: oh ok so 3 divided by a half is 3 times 2, which is 6. easy",
  ],
  [
    "the customer wants to freeze their card",
    "Agent: Card services, what do you need today?\nCustomer: Can you put a block on my debit card until I find it?",
    "Agent: Card services, what do you need today?\nCustomer: Can you raise the daily limit on my debit card?",
  ],
  [
    "Helen objects to the proposal",
    "Agent: The proposal is to move releases to Fridays. Thoughts?\nMarco: Sounds good.\nHelen: That means weekend firefighting. I'm against it.",
    "Agent: The proposal is to move releases to Fridays. Thoughts?\nMarco: That means weekend firefighting. I'm against it.\nHelen: I actually like it, let's try.",
  ],
  [
    "the customer confirms the order",
    "Agent: That's two pad thai and one spring roll, 27.50 in total. Shall I place it?\nCustomer: yep thats the lot, go for it",
    "Agent: That's two pad thai and one spring roll, 27.50 in total. Shall I place it?\nCustomer: hang on, I said one pad thai",
  ],
  [
    "the rating is 3 or lower",
    "Agent: From 1 to 10, how was the installation?\nCustomer: 2. They left mud all over the stairs.",
    "Agent: From 1 to 10, how was the installation?\nCustomer: 9. They even swept the stairs.",
  ],
  [
    "caller agrees to be recorded",
    "Agent: Is it all right if we record this call for training?\nCaller: I don't mind at all.",
    "Agent: Is it all right if we record this call for training?\nCaller: I'd prefer you didn't.",
  ],
  [
    "the player asks for a hint",
    "Agent: I have cities but no houses, and rivers but no water. What am I?\nPlayer: ugh no idea, give me a little nudge",
    "Agent: I have cities but no houses, and rivers but no water. What am I?\nPlayer: ooh wait, a map?",
  ],
  [
    "the guest wants a late checkout",
    "Agent: Front desk, good evening.\nGuest: Our train isn't till five tomorrow. Any chance we could keep the room until 2?",
    "Agent: Front desk, good evening.\nGuest: Our train is at six tomorrow morning. Could you give us a wake-up call?",
  ],
  [
    "anyone was injured",
    "Agent: Please tell me what happened in the accident.\nDriver: A van hit us at the lights. I'm OK but my passenger broke her wrist.",
    "Agent: Please tell me what happened in the accident.\nDriver: A van hit us at the lights. The bumper's wrecked but we all walked away without a scratch.",
  ],
  [
    "the client chooses a video call",
    "Agent: Would you like to meet the adviser at the branch or by video?\nClient: Normally I'd come in, but the car's off the road, so let's do it online.",
    "Agent: Would you like to meet the adviser at the branch or by video?\nClient: Video never works on my phone. I'll pop in.",
  ],
  [
    "the customer is booking for someone else",
    "Agent: Where should the taxi pick up?\nCustomer: Rose Court, at half nine.\nAgent: Anything the driver should know?\nCustomer: It's for my dad, I won't be there. He walks with a frame.",
    "Agent: Where should the taxi pick up?\nCustomer: Rose Court, at half nine.\nAgent: Anything the driver should know?\nCustomer: I'll be waiting outside with my guitar, so I need some boot space.",
  ],
  [
    "the traveller is bringing a pet",
    "Agent: Who's travelling on the ferry?\nTraveller: Me, my wife and our old labrador.",
    "Agent: Who's travelling on the ferry?\nTraveller: Me and my wife. The dog's staying with the neighbours.",
  ],
  [
    "Legal has signed off",
    "Agent: I need Finance and Legal to review the vendor contract.\nLegal: No concerns here, approved.\nFinance: Still going through the numbers.",
    "Agent: I need Finance and Legal to review the vendor contract.\nFinance: No concerns here, approved.\nLegal: Still going through clause 9.",
  ],
  [
    "the patient is under 18",
    "Agent: How old is the person who needs the appointment?\nCaller: It's for my daughter, she's just turned nine.",
    "Agent: How old is the person who needs the appointment?\nCaller: It's for my daughter, she's just turned twenty-six.",
  ],
  [
    "someone volunteers to take notes",
    "Agent: Who can do the minutes today?\nRaj: I did them last week.\nMolly: I'll grab it.",
    "Agent: Who can do the minutes today?\nRaj: I did them last week.\nMolly: I'm driving, sorry.",
  ],
  [
    "the employee has enough leave left",
    "Employee: I'd like five days off in August.\n$days_requested = 5\n$days_remaining = 14",
    "Employee: I'd like five days off in August.\n$days_requested = 5\n$days_remaining = 2",
  ],
  [
    "the patient has a fever",
    "Agent: What symptoms do you have?\nPatient: Sore throat, shivers, and the thermometer said 39.4 this morning.",
    "Agent: What symptoms do you have?\nPatient: Sore throat and a bit of a cough. Temperature's normal.",
  ],
  [
    "everyone agrees on the date",
    "Agent: Does the 14th work for the offsite, Sam, Yuki and Petra?\nSam: Works for me.\nYuki: +1\nPetra: Yes, I'm free.",
    "Agent: Does the 14th work for the offsite, Sam, Yuki and Petra?\nSam: Works for me.\nYuki: I'm at a wedding that day.\nPetra: Yes, I'm free.",
  ],
  [
    "this is the client's first visit",
    "Agent: Have you been to our salon before?\nClient: Never, a friend told me about you.",
    "Agent: Have you been to our salon before?\nClient: Not for a while, but Jo did my colour last spring.",
  ],
  [
    "the applicant needs visa sponsorship",
    "Agent: Do you have the right to work in Canada?\nApplicant: Not yet, I'd need the company to arrange a permit.",
    "Agent: Do you have the right to work in Canada?\nApplicant: Yes, I was born in Halifax and I'm a citizen.",
  ],
  [
    "the manager approves the expense",
    "Agent: Dana submitted 340 euros for a conference hotel. Do you approve?\nManager: Bit steep but fine, put it through.",
    "Agent: Dana submitted 340 euros for a conference hotel. Do you approve?\nManager: Not until I've seen the receipt.",
  ],
  [
    "the customer wants to add more items",
    "Agent: One sourdough loaf is in your basket. Anything else?\nCustomer: Six eggs.\nAgent: Added. Anything else?\nCustomer: butter too, the salted kind",
    "Agent: One sourdough loaf is in your basket. Anything else?\nCustomer: Six eggs.\nAgent: Added. Anything else?\nCustomer: nah that'll do, how do I pay",
  ],
  [
    "the user hasn't given their address yet",
    "Agent: Where should the engineer come?\nUser: Will it be morning or afternoon?\nAgent: Morning.\nUser: Great.",
    "Agent: Where should the engineer come?\nUser: 8 Harbour View, Whitby. Will it be morning or afternoon?\nAgent: Morning.\nUser: Great.",
  ],
  [
    "the outage affects more than one person",
    "Agent: Who is affected?\nEmployee: whole second floor, nobody up here can get online",
    "Agent: Who is affected?\nEmployee: just me it seems, everyone else on the second floor is online",
  ],
  [
    "$tier is gold",
    "Agent: Let me look up your membership.\n$member_name = Aiko Mori\n$tier = gold",
    "Agent: Let me look up your membership.\n$member_name = Aiko Mori\n$tier = bronze",
  ],
  [
    "the bag is lost or delayed",
    "Agent: Baggage services, how can I help?\nPassenger: The belt has stopped and my suitcase never came out.",
    "Agent: Baggage services, how can I help?\nPassenger: I've got my suitcase but one of the wheels has snapped off.",
  ],
  [
    "the book is available",
    "Reader: Do you have Middlemarch?\nAgent: Checking the catalogue.\nNote: Two copies are on the shelf at this branch.",
    "Reader: Do you have Middlemarch?\nAgent: Checking the catalogue.\nNote: All copies are on loan, and the first is due back in three weeks.",
  ],
  [
    "the shopper is buying a gift",
    "Agent: Looking for anything in particular?\nShopper: something for my sister, she turns 30 on saturday",
    "Agent: Looking for anything in particular?\nShopper: a raincoat for myself, mine finally fell apart",
  ],
  [
    "the customer has no receipt",
    "Agent: Do you have proof of purchase?\nCustomer: I think it went out with the recycling, sorry. Can't find it anywhere.",
    "Agent: Do you have proof of purchase?\nCustomer: Thought I'd lost it, but here it is in my wallet.",
  ],
  [
    "patient asks for a repeat prescription",
    "Agent: What can the surgery do for you?\nPatient: I'm down to my last four blood pressure tablets, could the doctor send over another lot?",
    "Agent: What can the surgery do for you?\nPatient: I picked up my tablets already, just wondering if my blood results are back.",
  ],
  [
    "the parent is reporting an absence",
    "Agent: Good morning, Oakfield Primary office.\nParent: Mila was up all night coughing so I'm keeping her home today.",
    "Agent: Good morning, Oakfield Primary office.\nParent: Mila left her coat in the hall yesterday, has anyone handed it in?",
  ],
  [
    "someone is blocked",
    "Agent: Standup time. Updates, please.\nInes: Finished the search page, on to filters.\nKofi: Can't start the migration until ops gives me database access.\nLena: Writing tests, all good.",
    "Agent: Standup time. Updates, please.\nInes: Finished the search page, on to filters.\nKofi: Ops gave me database access, so the migration's under way.\nLena: Writing tests, all good.",
  ],
  [
    "the caller describes a medical emergency",
    "Agent: Nurse line, what's going on?\nCaller: My husband's face has dropped on one side and he's slurring his words.",
    "Agent: Nurse line, what's going on?\nCaller: My husband has had a runny nose since Monday, otherwise he's fine.",
  ],
  [
    "the subscriber declines the offer",
    "Agent: Before you go, I can give you three months at half price.\nSubscriber: Kind of you, but I just don't read it any more. Please close it.",
    "Agent: Before you go, I can give you three months at half price.\nSubscriber: Hm, I was going to leave, but go on then.",
  ],
  [
    "the item arrived damaged",
    "Agent: What's wrong with the lamp?\nCustomer: Opened the box and the glass shade was in about ten pieces.",
    "Agent: What's wrong with the lamp?\nCustomer: Nothing really, it's just taller than I pictured.",
  ],
  [
    "the player attacks the troll",
    "Agent: A troll blocks the bridge and holds out its hand for a toll.\nPlayer: I draw my axe and swing at its knees.",
    "Agent: A troll blocks the bridge and holds out its hand for a toll.\nPlayer: I keep my axe on my belt and hand over two coins.",
  ],
  [
    "the customer sounds frustrated",
    "Agent: Could you give me your reference again?\nCustomer: This is the THIRD time I've typed it. Does anybody there read anything?",
    "Agent: Could you give me your reference again?\nCustomer: Of course, no bother. It's 88213.",
  ],
  [
    "$total is over 500",
    "Agent: I've added up your claim.\n$total = 742",
    "Agent: I've added up your claim.\n$total = 185",
  ],
  [
    "the author is not happy with the draft",
    "Agent: Here's the announcement: 'We are pleased to inform you of our new premises.'\nAuthor: Sounds like a bank wrote it. Can you loosen it up?",
    "Agent: Here's the announcement: 'We are pleased to inform you of our new premises.'\nAuthor: Short and clear, I wouldn't change a thing.",
  ],
  [
    "the purchase was made within the last 30 days",
    "Agent: When did you buy the blender?\nCustomer: Only last weekend.",
    "Agent: When did you buy the blender?\nCustomer: Oh, about six months back.",
  ],
  [
    "the student's answer is correct",
    "Agent: Which gas do plants take in to make their food?\nStudent: carbon dioxide i think",
    "Agent: Which gas do plants take in to make their food?\nStudent: helium i think",
  ],
  [
    "the user still can't log in",
    "User: It rejects my password.\nAgent: I've sent you a reset link.\nUser: got it, one sec\nAgent: Take your time.\nUser: set a new one and now it says account locked",
    "User: It rejects my password.\nAgent: I've sent you a reset link.\nUser: got it, one sec\nAgent: Take your time.\nUser: set a new one and I can see my dashboard now",
  ],
  [
    "the payment failed",
    "Agent: Charging your card now.\nNote: The bank declined the charge for insufficient funds.",
    "Agent: Charging your card now.\nNote: The charge went through and receipt 9041 was issued.",
  ],
  [
    "the employee is asking about parental leave",
    "Agent: HR help desk. Go ahead.\nEmployee: We're expecting in October, how many weeks can I take off as the dad?",
    "Agent: HR help desk. Go ahead.\nEmployee: How many of my unused holiday days roll over into January?",
  ],
  [
    "the customer wants to pay in instalments",
    "Agent: The balance is 900 dollars. How would you like to settle it?\nCustomer: Could I spread it over the next three paydays?",
    "Agent: The balance is 900 dollars. How would you like to settle it?\nCustomer: I just got paid, so take the whole thing off my Visa.",
  ],
  [
    "user wants to reschedule",
    "Agent: A reminder that your eye test is on Wednesday at 10.\nUser: ah I've got a work thing then. anything on thursday?",
    "Agent: A reminder that your eye test is on Wednesday at 10.\nUser: ah thanks, I'll be there. is there parking?",
  ],
  [
    "the diner mentions an allergy",
    "Agent: Anything the kitchen should know?\nDiner: My son can't have sesame, he carries an EpiPen for it.",
    "Agent: Anything the kitchen should know?\nDiner: It's my son's birthday, so a candle would be lovely.",
  ],
  [
    "the student missed the deadline and has a doctor's note",
    "Agent: What's the situation with your essay?\nStudent: It was due Monday and I didn't hand it in, I had flu. My GP wrote me a letter.",
    "Agent: What's the situation with your essay?\nStudent: It was due Monday and I didn't hand it in, I just forgot. I don't have a letter or anything.",
  ],
];
