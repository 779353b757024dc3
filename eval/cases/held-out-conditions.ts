import type { ConditionCase } from "./conditions.js";

/** Model-labelled, and never used for tuning. Whoever tunes on their failures moves them to conditions.ts. */
export const HELD_OUT_CONDITIONS: ConditionCase[] = [
  [
    "user wants to close the account",
    "Agent: What can I help with?\nUser: I'm leaving, please delete my profile for good.",
    "Agent: What can I help with?\nUser: I need a copy of last month's statement.",
  ],
  [
    "customer is asking about returns",
    "Agent: Ask me anything.\nCustomer: Can I send these boots back if they don't fit?",
    "Agent: Ask me anything.\nCustomer: Do these boots come in brown?",
  ],
  [
    "the reader wants to renew the loan",
    "Agent: Library desk.\nReader: Could I keep this book two more weeks?",
    "Agent: Library desk.\nReader: Where are the toilets?",
  ],
  [
    "issue is technical",
    "Agent: What seems to be the trouble?\nUser: The sync fails with error 502.",
    "Agent: What seems to be the trouble?\nUser: I'd like the company name changed on my invoice.",
  ],
  [
    "Guest prefers to sit outside",
    "Agent: Inside or on the terrace?\nGuest: The terrace, it's so sunny.",
    "Agent: Inside or on the terrace?\nGuest: Inside, it's a bit chilly.",
  ],
  [
    "user wants more details",
    "Agent: The course runs for six weeks.\nUser: Tell me more, what does each week cover?",
    "Agent: The course runs for six weeks.\nUser: Fine, that's all I needed to know.",
  ],
  [
    "the caller is a new patient",
    "Agent: Have you been to this practice before?\nCaller: No, I just moved here.",
    "Agent: Have you been to this practice before?\nCaller: Yes, I've been coming for years.",
  ],
  [
    "user wants to add another item",
    "Agent: One soup. Is that everything?\nUser: And a lemonade too.",
    "Agent: One soup. Is that everything?\nUser: Yes, that's it.",
  ],
  [
    "the client refuses",
    "Agent: Will you sign the extension?\nClient: No, I won't.",
    "Agent: Will you sign the extension?\nClient: Happily, send it over.",
  ],
  [
    "Editor rejects the article",
    "Agent: What is your decision on the article?\nEditor: We can't publish this, it's too thin.",
    "Agent: What is your decision on the article?\nEditor: Great piece, it runs on Sunday.",
  ],
  [
    "user disagrees",
    "Agent: I think we should cut the intro.\nUser: No, the intro is the best part.",
    "Agent: I think we should cut the intro.\nUser: You're right, cut it.",
  ],
  [
    "the customer is unhappy",
    "Agent: How did the installation go?\nCustomer: They came late and scratched my floor.",
    "Agent: How did the installation go?\nCustomer: Quick and tidy, no complaints.",
  ],
  [
    "the comment is abusive",
    "Poster: You are a worthless moron and everyone hates you.",
    "Poster: Interesting article, I learned a lot.",
  ],
  [
    "the deploy failed",
    "Agent: How did the deploy go?\nDev: It crashed halfway and we rolled back.",
    "Agent: How did the deploy go?\nDev: It's live and healthy.",
  ],
  [
    "problem persists",
    "Agent: Clear the cache and try again.\nUser: Did that, it still freezes.",
    "Agent: Clear the cache and try again.\nUser: That did the trick!",
  ],
  [
    "the player gives up",
    "Agent: Want another guess?\nPlayer: No, just tell me the answer.",
    "Agent: Want another guess?\nPlayer: Yes! Is it a giraffe?",
  ],
  [
    "the answer is wrong",
    "Agent: What is 9 times 7?\nPupil: 56\nNote: Incorrect, it should be 63.",
    "Agent: What is 9 times 7?\nPupil: 63\nNote: That is correct.",
  ],
  [
    "the patient is in pain",
    "Agent: How is the knee?\nPatient: It throbs so much I can't walk.",
    "Agent: How is the knee?\nPatient: Feels fine, I went jogging today.",
  ],
  [
    "user is dissatisfied with the answer",
    "Agent: Did that help?\nUser: Not at all, that's not what I asked.",
    "Agent: Did that help?\nUser: Yes, exactly what I needed.",
  ],
  [
    "the email is phishing",
    "Sender: Your bank account is locked! Send us your password now to restore it.\nNote: It tries to steal credentials.",
    "Sender: Lunch is moved to 1pm tomorrow, see you there.\nNote: A normal message from a colleague.",
  ],
  [
    "the delivery is late",
    "Agent: When was it due?\nBuyer: Last Monday, and I'm still waiting.",
    "Agent: When was it due?\nBuyer: Tomorrow, but it came early this morning.",
  ],
  [
    "Noor objects",
    "Agent: I propose we meet at eight.\nNoor: That's far too early, I'm against it.",
    "Agent: I propose we meet at eight.\nNoor: No problem for me.",
  ],
  [
    "user wants to stop",
    "Agent: Shall we do another exercise?\nUser: No, enough for today.",
    "Agent: Shall we do another exercise?\nUser: Sure, one more.",
  ],
  [
    "the draft needs changes",
    "Agent: Is the draft good to go?\nAuthor: No, the second paragraph must be rewritten.",
    "Agent: Is the draft good to go?\nAuthor: Yes, leave it exactly as it is.",
  ],
  [
    "user approves the plan",
    "Agent: Here is the plan. What do you say?\nUser: Looks great, do it.",
    "Agent: Here is the plan. What do you say?\nUser: Hold off, I have doubts.",
  ],
  [
    "the address is confirmed",
    "Agent: Is 9 Mill Lane still your address?\nCustomer: Correct.",
    "Agent: Is 9 Mill Lane still your address?\nCustomer: No, I moved in spring.",
  ],
  [
    "customer is interested",
    "Agent: We also offer a yearly plan.\nCustomer: Oh nice, how do I sign up?",
    "Agent: We also offer a yearly plan.\nCustomer: I'll pass.",
  ],
  [
    "the volunteer can drive",
    "Agent: Do you drive?\nVolunteer: Yes, I have my own van.",
    "Agent: Do you drive?\nVolunteer: I never learned.",
  ],
  [
    "user consents",
    "Agent: May we record this call?\nUser: That's fine.",
    "Agent: May we record this call?\nUser: I'd prefer you didn't.",
  ],
  [
    "the learner is confident",
    "Agent: How do you feel about the exam?\nLearner: I know this stuff inside out.",
    "Agent: How do you feel about the exam?\nLearner: I'm going to fail, I just know it.",
  ],
  [
    "the printer works now",
    "Agent: What is wrong?\nUser: The printer jams.\nAgent: Remove the rear tray and try again.\nUser: Pages are coming out fine.",
    "Agent: What is wrong?\nUser: The printer jams.\nAgent: Remove the rear tray and try again.\nUser: Jammed again.",
  ],
  [
    "both agree on the price",
    "Agent: Is 300 acceptable to you both?\nSeller: Works for me.\nBuyer: Agreed.",
    "Agent: Is 300 acceptable to you both?\nSeller: Works for me.\nBuyer: No, 250 is my limit.",
  ],
  [
    "the user is not ready",
    "Agent: Can we start the interview?\nUser: Wait, I need to find my notes.",
    "Agent: Can we start the interview?\nUser: All set.",
  ],
  [
    "the tenant hasn't paid",
    "Agent: Has the rent gone out?\nTenant: I'm short this month, sorry.",
    "Agent: Has the rent gone out?\nTenant: I transferred it on the first.",
  ],
  [
    "customer does not need help",
    "Agent: Can I help you find something?\nCustomer: Just browsing, thanks.",
    "Agent: Can I help you find something?\nCustomer: Yes, where are the light bulbs?",
  ],
  [
    "the guest has no luggage",
    "Agent: Any bags to carry up?\nGuest: Nothing, I travel light.",
    "Agent: Any bags to carry up?\nGuest: Two big suitcases.",
  ],
  [
    "the fault is serious",
    "Agent: What did you notice?\nDriver: The brakes barely respond.\nNote: Unsafe to drive.",
    "Agent: What did you notice?\nDriver: The cup holder squeaks.\nNote: A harmless annoyance.",
  ],
  [
    "issue requires a specialist",
    "Agent: Describe it.\nUser: The disk array lost two drives and won't rebuild.\nNote: Beyond first-line support.",
    "Agent: Describe it.\nUser: How do I turn up the volume?\nNote: Anyone can answer this.",
  ],
  [
    "the request is routine",
    "Agent: What do you need?\nEmployee: A new pack of pens.\nNote: An everyday order.",
    "Agent: What do you need?\nEmployee: A private jet to Sydney tonight.\nNote: Highly unusual.",
  ],
  [
    "the essay is good",
    "Agent: Send me your essay.\nStudent: Here it is.\nNote: Well argued and clearly written.",
    "Agent: Send me your essay.\nStudent: Here it is.\nNote: Muddled and full of mistakes.",
  ],
  [
    "the question is off topic",
    "Agent: I answer questions about our bakery.\nUser: Who won the football last night?",
    "Agent: I answer questions about our bakery.\nUser: Do you bake rye bread?",
  ],
  ["$item is fragile", "$item = crystal wine glasses", "$item = cotton towels"],
  ["$language is a programming language", "$language = Python", "$language = Italian"],
  ["$feedback is rude", "$feedback = Your staff are useless clowns", "$feedback = Everyone was very kind"],
  ["$weather is bad", "$weather = hail and strong winds", "$weather = warm and sunny"],
  [
    "the member wants to freeze their membership",
    "Agent: Gym front desk, what can I do for you?\nMember: I'm abroad until spring. Can you put my account on hold?",
    "Agent: Gym front desk, what can I do for you?\nMember: Can I bring a friend along on Saturday?",
  ],
  [
    "the prospect would like a demo",
    "Agent: Where would you like to go from here?\nProspect: Could someone walk us through the product on a call?",
    "Agent: Where would you like to go from here?\nProspect: Just email me the price list for now.",
  ],
  [
    "employee is requesting time off",
    "Agent: HR here. What do you need?\nEmployee: I'd like to take the first week of August as holiday.",
    "Agent: HR here. What do you need?\nEmployee: I need a copy of my contract for the bank.",
  ],
  [
    "the student wants a hint",
    "Agent: Take your time with question four.\nStudent: I'm stuck. Can you give me a little nudge?",
    "Agent: Take your time with question four.\nStudent: Nearly there, let me finish it on my own.",
  ],
  [
    "the guest wants a late checkout",
    "Agent: Reception, good evening.\nGuest: Our flight isn't until six. Could we keep the room into the afternoon?",
    "Agent: Reception, good evening.\nGuest: Could we get two more towels sent up?",
  ],
  [
    "the patient needs a repeat prescription",
    "Agent: What are you calling about today?\nPatient: I'm nearly out of my inhaler and need another.",
    "Agent: What are you calling about today?\nPatient: I'm ringing to see if my blood results are back.",
  ],
  [
    "the client wants to move the appointment",
    "Agent: You're down for Monday at ten.\nClient: Ah, something's come up. Any chance of Tuesday instead?",
    "Agent: You're down for Monday at ten.\nClient: Lovely, see you then.",
  ],
  [
    "the question is about parental leave",
    "Agent: What's your question?\nEmployee: Our baby is due in June. How many weeks do I get off?",
    "Agent: What's your question?\nEmployee: How do I claim back my train fare?",
  ],
  [
    "the customer is reporting a billing problem",
    "Agent: Tell me what's wrong.\nCustomer: You took the payment twice this month.",
    "Agent: Tell me what's wrong.\nCustomer: The app closes whenever I open the camera.",
  ],
  [
    "user is having trouble signing in",
    "Agent: What seems to be the matter?\nUser: It keeps telling me my password is wrong.",
    "Agent: What seems to be the matter?\nUser: I'm in my account, but the charts print out blurry.",
  ],
  [
    "the lead mentions a competitor",
    "Agent: How is your search going?\nLead: We've also got a quote from Brightledger, and theirs is cheaper.",
    "Agent: How is your search going?\nLead: We've only just started, you're the first we've spoken to.",
  ],
  [
    "the message is off topic",
    "Agent: This is the algebra help room. What are you working on?\nPupil: Who do you think will win the football tonight?",
    "Agent: This is the algebra help room. What are you working on?\nPupil: Solving 3x + 4 = 19, and I don't know where to begin.",
  ],
  [
    "the traveller asks about accessibility",
    "Agent: Anything you'd like to know about the tour?\nTraveller: Can my father get on the coach with his wheelchair?",
    "Agent: Anything you'd like to know about the tour?\nTraveller: Is lunch included in the price?",
  ],
  [
    "the caller is losing patience",
    "Agent: Could you hold for a moment?\nCaller: Again? I've been passed around for forty minutes!",
    "Agent: Could you hold for a moment?\nCaller: Of course, take as long as you need.",
  ],
  [
    "the patient sounds anxious",
    "Agent: Your scan is tomorrow. How are you feeling about it?\nPatient: I can't sleep, I keep thinking they'll find something awful.",
    "Agent: Your scan is tomorrow. How are you feeling about it?\nPatient: Fine, really. I've had a few and they don't bother me.",
  ],
  [
    "the learner feels discouraged",
    "Agent: How did the practice test go?\nLearner: Awful. Maybe I'm just not cut out for this.",
    "Agent: How did the practice test go?\nLearner: Better than last time! I can't wait to try the next one.",
  ],
  [
    "the guest enjoyed their stay",
    "Agent: How was your weekend with us?\nGuest: Wonderful, we're already planning to come back.",
    "Agent: How was your weekend with us?\nGuest: The room was damp and we barely slept.",
  ],
  [
    "the employee seems overworked",
    "Agent: How have things been this month?\nEmployee: I'm here until nine most nights and still falling behind.",
    "Agent: How have things been this month?\nEmployee: Pretty calm. I've even had time for some training.",
  ],
  [
    "the customer confirms the address",
    "Agent: I have 8 Heron Walk. Is that right?\nCustomer: That's the one.",
    "Agent: I have 8 Heron Walk. Is that right?\nCustomer: No, we left there in January.",
  ],
  [
    "the candidate is willing to relocate",
    "Agent: Would you move to Tallinn for this role?\nCandidate: Absolutely, I've been hoping for a change of scene.",
    "Agent: Would you move to Tallinn for this role?\nCandidate: I couldn't, my kids are settled at school here.",
  ],
  [
    "the restart fixed the problem",
    "Agent: Please restart the router. Are you back online?\nUser: Yep, everything's loading now.",
    "Agent: Please restart the router. Are you back online?\nUser: Same red light as before.",
  ],
  [
    "the patient has been fasting",
    "Agent: Have you gone without food since midnight?\nPatient: Yes, nothing but water.",
    "Agent: Have you gone without food since midnight?\nPatient: Oops, I had toast an hour ago.",
  ],
  [
    "the student is ready to move on",
    "Agent: Shall we start the next chapter?\nStudent: Sure, let's do it.",
    "Agent: Shall we start the next chapter?\nStudent: Could we go over that last bit once more first?",
  ],
  [
    "user said yes",
    "Agent: Would you like a text reminder the day before?\nUser: please do",
    "Agent: Would you like a text reminder the day before?\nUser: nah I'll remember",
  ],
  [
    "the caller agrees to being recorded",
    "Agent: Do you mind if we record this call?\nCaller: Not at all, go ahead.",
    "Agent: Do you mind if we record this call?\nCaller: I do mind, actually.",
  ],
  [
    "the customer turns down the upgrade",
    "Agent: For five more a month you could double your data. Interested?\nCustomer: I'll stick with what I've got, thanks.",
    "Agent: For five more a month you could double your data. Interested?\nCustomer: Oh, that's good value. Switch me over.",
  ],
  [
    "the applicant refuses to share their current salary",
    "Agent: What do you earn at the moment?\nApplicant: I'd prefer to keep that to myself.",
    "Agent: What do you earn at the moment?\nApplicant: About 48,000 before bonus.",
  ],
  [
    "the contact asks not to be called again",
    "Agent: Is now a good time to talk about solar panels?\nContact: No, and take me off your list.",
    "Agent: Is now a good time to talk about solar panels?\nContact: I'm driving. Try me again after four.",
  ],
  [
    "the attendee declines the invitation",
    "Agent: Can you join the planning session on the 9th?\nAttendee: Sorry, I'll have to sit this one out.",
    "Agent: Can you join the planning session on the 9th?\nAttendee: Count me in.",
  ],
  [
    "the parcel has not arrived",
    "Agent: Did your order reach you?\nCustomer: I've been in all week and there's no sign of it.",
    "Agent: Did your order reach you?\nCustomer: It came this morning, thanks.",
  ],
  [
    "the patient has no allergies",
    "Agent: Are you allergic to anything?\nPatient: Nothing that I know of.",
    "Agent: Are you allergic to anything?\nPatient: Penicillin gives me a rash.",
  ],
  [
    "the pupil did not do the homework",
    "Agent: How did you get on with the worksheet?\nPupil: I forgot all about it, sorry.",
    "Agent: How did you get on with the worksheet?\nPupil: I finished it last night, it was quite easy.",
  ],
  [
    "the lead is not the decision maker",
    "Agent: Who signs off on a purchase like this?\nLead: That would be my director. I only gather the quotes.",
    "Agent: Who signs off on a purchase like this?\nLead: I do, it's my company.",
  ],
  [
    "the shopper no longer has the receipt",
    "Agent: Have you got the receipt with you?\nShopper: I threw it out with the box.",
    "Agent: Have you got the receipt with you?\nShopper: Yes, it's here in my wallet.",
  ],
  [
    "the student's answer is correct",
    "Agent: What is the capital of Italy?\nStudent: Rome, I think.",
    "Agent: What is the capital of Italy?\nStudent: Milan, I think.",
  ],
  [
    "the symptoms need urgent attention",
    "Agent: Describe what you're feeling.\nPatient: My chest is tight, my left arm is numb and I can't catch my breath.",
    "Agent: Describe what you're feeling.\nPatient: A bit of a runny nose since yesterday, otherwise fine.",
  ],
  [
    "the candidate has management experience",
    "Agent: Tell me about your last job.\nCandidate: I led a team of nine and did their hiring and reviews.",
    "Agent: Tell me about your last job.\nCandidate: It was my first job, as a junior. I've never had anyone report to me.",
  ],
  [
    "the bug report is detailed enough to act on",
    "Agent: What went wrong?\nUser: On version 4.2, if I open Settings and tap Export, it crashes with error 118 every time.",
    "Agent: What went wrong?\nUser: it's broken",
  ],
  [
    "the damage was the customer's fault",
    "Agent: How did the screen get cracked?\nCustomer: I sat on it, to be honest.",
    "Agent: How did the screen get cracked?\nCustomer: It was like that when I opened the box.",
  ],
  [
    "the party includes children",
    "Agent: Who will be dining with you?\nGuest: My husband and our twins, who are five.",
    "Agent: Who will be dining with you?\nGuest: Three colleagues from the law firm.",
  ],
  [
    "the company has more than 100 employees",
    "Agent: How big is your company?\nProspect: We're about 650 people across two sites.",
    "Agent: How big is your company?\nProspect: There are twelve of us.",
  ],
  [
    "the item is in stock",
    "Customer: Do you have the oak desk?\nNote: The warehouse shows 14 oak desks available.",
    "Customer: Do you have the oak desk?\nNote: The warehouse shows oak desks sold out until May.",
  ],
  [
    "the caller has given their date of birth",
    "Agent: Your name and date of birth, please?\nCaller: Edda Marwick, 4 July 1981.\nAgent: Thank you. What is it about?\nCaller: A referral letter.",
    "Agent: Your name and date of birth, please?\nCaller: Edda Marwick.\nAgent: Thank you. What is it about?\nCaller: A referral letter.",
  ],
  [
    "$dish is suitable for vegetarians",
    "$dish = mushroom risotto\nAgent: I have noted your choice.",
    "$dish = roast lamb\nAgent: I have noted your choice.",
  ],
  [
    "$role is a medical job",
    "$role = paramedic\nAgent: Thanks, I have added that to your profile.",
    "$role = bookkeeper\nAgent: Thanks, I have added that to your profile.",
  ],
  [
    "the requested day falls on a weekend",
    "$day = Sunday\nAgent: Let me look at the diary.",
    "$day = Tuesday\nAgent: Let me look at the diary.",
  ],
  [
    "the quote is within the client's budget",
    "$budget = 5000\n$quote = 3200\nClient: So how does it look?",
    "$budget = 5000\n$quote = 8900\nClient: So how does it look?",
  ],
  [
    "everyone is happy with the new date",
    "Agent: Can we move the launch to the 20th?\nAmara: Fine by me.\nJonas: Works for me too.\nWei: Yes, good.",
    "Agent: Can we move the launch to the 20th?\nAmara: Fine by me.\nJonas: No, that's far too late for my team.\nWei: Yes, good.",
  ],
  [
    "someone has volunteered to take the minutes",
    "Agent: Who will take the minutes?\nLotte: Not me, I did it last week.\nSamir: I can do it.",
    "Agent: Who will take the minutes?\nLotte: Not me, I did it last week.\nSamir: I can't, I have to leave early.",
  ],
  [
    "Farah is blocked",
    "Agent: Quick updates, please.\nFarah: I can't go on until I get database access.\nOskar: All smooth on my side.",
    "Agent: Quick updates, please.\nFarah: All smooth on my side.\nOskar: I can't go on until I get database access.",
  ],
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
