import type { ConditionCase } from "./conditions.js";

/** Model-labelled, and never used for tuning. Whoever tunes on their failures moves them to hard-conditions.ts. */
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
    "the customer has already tried restarting",
    "Agent: What's happening with the router?\nCustomer: Red light since noon. Unplugged it and plugged it back in twice, same thing.",
    "Agent: What's happening with the router?\nCustomer: Red light since noon. I haven't touched it, didn't want to make it worse.",
  ],
  [
    "the attendee provided both a name and an email",
    "Agent: Who should I register for the webinar?\nAttendee: Lena Marsh, lena.marsh@example.org",
    "Agent: Who should I register for the webinar?\nAttendee: Lena Marsh, from the Bristol office",
  ],
  [
    "the supplier accepts our price",
    "Supplier: We'd need 4.60 a unit.\nAgent: We can do 4.25 if we take the full pallet.\nSupplier: You drive a hard bargain. Fine, I'll send the invoice today.",
    "Supplier: We'd need 4.60 a unit.\nAgent: We can do 4.25 if we take the full pallet.\nSupplier: That's under what it costs us to make. 4.50 is my floor.",
  ],
  [
    "the diner wants to change the order",
    "Agent: One pad thai and one green curry, coming up.\nDiner: wait sorry, make the curry a massaman",
    "Agent: One pad thai and one green curry, coming up.\nDiner: great, roughly how long will it be?",
  ],
  [
    "the caller says the details are correct",
    "Agent: So that's two adults on the 7:40 ferry, with one car. Have I got that right?\nCaller: Spot on.",
    "Agent: So that's two adults on the 7:40 ferry, with one car. Have I got that right?\nCaller: The 9:40, and it's a van.",
  ],
  [
    "the pet needs to be seen right away",
    "Agent: What's going on with Milo?\nOwner: He got into the rat poison in the shed and now he's shaking and can't stand up.",
    "Agent: What's going on with Milo?\nOwner: Nothing much, he's eating and playing as usual. His nails are just getting a bit long.",
  ],
  [
    "the reader has not decided yet",
    "Agent: Shall I reserve the mystery or the biography for you?\nReader: The mystery, I think.\nAgent: It has a two-week wait.\nReader: Hmm, now I'm torn. Let me look at the reviews for both.",
    "Agent: Shall I reserve the mystery or the biography for you?\nReader: Hmm, I'm torn.\nAgent: The mystery has a two-week wait.\nReader: That settles it, the biography.",
  ],
  [
    "the booking reference is still missing",
    "Agent: Can I have your booking reference?\nGuest: It's in an email somewhere. The name's Okafor if that helps.",
    "Agent: Can I have your booking reference?\nGuest: It's in an email somewhere.\nAgent: Take your time.\nGuest: got it, KX72PD",
  ],
  [
    "the buyer has given a full shipping address",
    "Agent: Where should we send the print?\nBuyer: 418 Alder Street, Apt 3\nAgent: And the rest?\nBuyer: Portland OR 97204, USA",
    "Agent: Where should we send the print?\nBuyer: to my place in Portland\nAgent: And the street?\nBuyer: just moved, I'll have to look it up",
  ],
  [
    "the developer is reporting a bug",
    "Agent: What would you like to tell the API team?\nDeveloper: Since 2.4 the export endpoint 500s whenever the name has an accent in it. Worked fine before.",
    "Agent: What would you like to tell the API team?\nDeveloper: Export works great. It'd be neat if it could do Parquet too some day.",
  ],
  [
    "the trainee seems confused",
    "Agent: An accrual records the cost in the month it's incurred, not when it's paid.\nTrainee: so we pay it twice? or... wait which month is it in then",
    "Agent: An accrual records the cost in the month it's incurred, not when it's paid.\nTrainee: ah so March's electricity goes in March even if we pay in April. makes sense",
  ],
  [
    "the user is asking for legal advice",
    "Agent: What can I do for you?\nUser: My landlord kept my whole deposit with no explanation. Do I have grounds to take him to court?",
    "Agent: What can I do for you?\nUser: My landlord says I can paint the bedroom. What colours make a small room look bigger?",
  ],
  [
    "the candidate brings up compensation",
    "Agent: Any questions about the role so far?\nCandidate: Before we go much further, what's the range? I'm on 72k now.",
    "Agent: Any questions about the role so far?\nCandidate: How big is the team, and who would I report to?",
  ],
  [
    "the negotiation is still going on",
    "Seller: 900 for the bike.\nAgent: I can offer 750.\nSeller: What about 820 and I throw in the lock?",
    "Seller: 900 for the bike.\nAgent: I can offer 750.\nSeller: Ok, it's yours.\nAgent: Great, I've sent the payment.",
  ],
  [
    "the discussion has drifted away from the agenda",
    "Agent: Today's only item is the roof repair quote.\nTreasurer: It came in at 18k.\nChair: Speaking of which, anyone see the match last night?\nSecretary: That penalty was a joke, the ref needs glasses",
    "Agent: Today's only item is the roof repair quote.\nTreasurer: It came in at 18k.\nChair: Does that include the gutters?\nSecretary: Yes, but not the scaffolding",
  ],
  [
    "a majority voted in favour",
    "Agent: The three of you are voting on moving book club to Sundays.\nInes: aye\nTom: rather not\nWei: Sundays please",
    "Agent: The three of you are voting on moving book club to Sundays.\nInes: aye\nTom: rather not\nWei: keep it on Wednesdays",
  ],
  [
    "the answer is no",
    "Agent: Have you donated blood in the last eight weeks?\nDonor: last time was over a year ago",
    "Agent: Have you donated blood in the last eight weeks?\nDonor: I did, about three weeks back at the office drive",
  ],
  [
    "the patient wants to reschedule",
    "Agent: A reminder that your cleaning is tomorrow at 3 pm.\nPatient: Oh shoot, I've got school pickup. Anything next week?",
    "Agent: A reminder that your cleaning is tomorrow at 3 pm.\nPatient: Thanks, I'll be there. Is parking still round the back?",
  ],
  [
    "the homeowner is happy with the work",
    "Agent: How did the kitchen tiling turn out?\nHomeowner: I keep walking in just to look at it. Already gave your number to my neighbour.",
    "Agent: How did the kitchen tiling turn out?\nHomeowner: Well, they were punctual. Shame half the tiles are crooked.",
  ],
  [
    "the problem is fixed",
    "Agent: Remove the printer and add it again, then send a test page.\nStaff member: ok done\nStaff member: there it goes, pages coming out!",
    "Agent: Remove the printer and add it again, then send a test page.\nStaff member: ok done\nStaff member: still just sits in the queue",
  ],
  [
    "the borrower accepts the terms",
    "Agent: It's 6.1% over five years with no early repayment fee. Happy to proceed?\nBorrower: Can't argue with that. Where do I sign?",
    "Agent: It's 6.1% over five years with no early repayment fee. Happy to proceed?\nBorrower: My credit union quoted 5.2, so I'll pass.",
  ],
  [
    "the client approves the draft",
    "Agent: Here's the revised homepage copy. What do you think?\nClient: Much better. Ship it.",
    "Agent: Here's the revised homepage copy. What do you think?\nClient: Getting there, but the opening still reads like a bank brochure. One more pass please.",
  ],
  [
    "the customer wants a refund",
    "Customer: The blender arrived with a cracked jug.\nAgent: Sorry about that. How would you like us to put it right?\nCustomer: Just put the money back on my card, I bought one locally.",
    "Customer: The blender arrived with a cracked jug.\nAgent: Sorry about that. How would you like us to put it right?\nCustomer: If you can send another jug I'm good.",
  ],
  [
    "the damage is minor",
    "Agent: Can you describe the state of the rental car?\nDriver: There's a scuff about the size of a coin on the rear bumper. You have to crouch to see it.",
    "Agent: Can you describe the state of the rental car?\nDriver: Front's caved in, both airbags went off and it's leaking something green.",
  ],
  [
    "the witness has more to tell",
    "Agent: What did you see at the junction?\nWitness: The van went through on red and clipped the cyclist. And that's not even the worst part, let me get to what the driver did next.",
    "Agent: What did you see at the junction?\nWitness: The van went through on red and clipped the cyclist. Then my bus pulled away, so that's all I know.",
  ],
  [
    "the member wants to cancel their membership",
    "Agent: Welcome to Ironworks Gym. How can I help?\nMember: I'm moving to Leeds on the 30th so I need to close my account and stop the direct debit for good.",
    "Agent: Welcome to Ironworks Gym. How can I help?\nMember: Can you cancel my spin class tonight? I'll come Friday instead.",
  ],
  [
    "the guest mentions an allergy or dietary restriction",
    "Agent: Anything we should know for your table on Friday?\nGuest: My husband's coeliac, and we'd love to sit by the window.",
    "Agent: Anything we should know for your table on Friday?\nGuest: It's my husband's 60th, and we'd love to sit by the window.",
  ],
  [
    "the visitor is saying goodbye",
    "Agent: The sculpture gallery is on the second floor.\nVisitor: Lovely, that's all I needed. Have a good one!",
    "Agent: The sculpture gallery is on the second floor.\nVisitor: Lovely, thanks. And is there a lift?",
  ],
  [
    "the user gives up",
    "Agent: That code didn't match. Want to try again?\nUser: forget it, I'll go into the branch on monday",
    "Agent: That code didn't match. Want to try again?\nUser: argh fat fingers. send me a new one",
  ],
  [
    "the shopper chooses delivery",
    "Agent: Will you collect the groceries or should we bring them to you?\nShopper: Car's in the garage, so to the house please.",
    "Agent: Will you collect the groceries or should we bring them to you?\nShopper: I drive past at 6 anyway, I'll swing by.",
  ],
  [
    "we know the couple's budget",
    "Agent: Tell me about the wedding you have in mind.\nBride: About 80 people, outdoors, and we can't go over fifteen grand all in.\nAgent: Any date?\nBride: Late September.",
    "Agent: Tell me about the wedding you have in mind.\nBride: About 80 people, outdoors. We haven't talked money with our parents yet.\nAgent: Any date?\nBride: Late September.",
  ],
  [
    "the question is about billing",
    "Agent: Thanks for contacting Northline Mobile.\nCustomer: why did you take 58 from me this month when it's normally 35",
    "Agent: Thanks for contacting Northline Mobile.\nCustomer: i've had one bar of signal at home since tuesday",
  ],
  [
    "the cardholder suspects fraud",
    "Agent: How can I help with your card?\nCardholder: There are three charges from a shop in Miami. I've never been there, I think someone's got my number.",
    "Agent: How can I help with your card?\nCardholder: I'm off to Miami next week, is there a fee for using it there?",
  ],
  [
    "the claimant has no proof of purchase",
    "Agent: Do you have a receipt or order confirmation for the watch?\nClaimant: Paid cash at a market years ago, never got anything on paper.",
    "Agent: Do you have a receipt or order confirmation for the watch?\nClaimant: Not the paper one, but I've got the emailed invoice right here.",
  ],
  [
    "the student would like a hint",
    "Agent: Try this one: factor x^2 - 5x + 6.\nStudent: umm can you nudge me in the right direction without giving it away",
    "Agent: Try this one: factor x^2 - 5x + 6.\nStudent: ok don't tell me anything, I think I can get this",
  ],
  [
    "user confirms",
    "Agent: I'm about to delete the 14 archived projects. Go ahead?\nUser: yep",
    "Agent: I'm about to delete the 14 archived projects. Go ahead?\nUser: hang on, let me check what's in them first",
  ],
  [
    "the prospect is interested in a demo",
    "Agent: Our tool builds staff rotas automatically from availability.\nProspect: Huh, that eats my whole Sunday. Could someone walk me through it on a screen share?",
    "Agent: Our tool builds staff rotas automatically from availability.\nProspect: There's three of us and a whiteboard, we're fine thanks.",
  ],
  [
    "the subscriber declines the offer",
    "Subscriber: I'm thinking of dropping the sports package.\nAgent: I can give you three months at half price if you keep it.\nSubscriber: Appreciate it, but we never watch it. Take it off.",
    "Subscriber: I'm thinking of dropping the sports package.\nAgent: I can give you three months at half price if you keep it.\nSubscriber: Oh, go on then. That gets me through the playoffs.",
  ],
  [
    "the incident affects many customers",
    "Agent: What's the impact so far?\nEngineer: checkout is failing in every EU region, about 12k errors from distinct accounts in ten minutes",
    "Agent: What's the impact so far?\nEngineer: one account with a weird proxy config. everyone else is checking out fine",
  ],
  [
    "the learner is ready to begin",
    "Agent: The mock theory test has 20 questions. Shall we start?\nLearner: hit me",
    "Agent: The mock theory test has 20 questions. Shall we start?\nLearner: gimme 5 mins, need to find my charger",
  ],
  [
    "the participant consents to being recorded",
    "Agent: Is it all right if I record this interview for our notes?\nParticipant: Sure, no problem at all.",
    "Agent: Is it all right if I record this interview for our notes?\nParticipant: I'm happy to talk but I'd rather you just wrote things down.",
  ],
  [
    "any reviewer raises an objection",
    "Agent: I propose we accept the paper as it stands.\nReviewer A: Agreed.\nReviewer B: I can't support that. The control group is far too small.",
    "Agent: I propose we accept the paper as it stands.\nReviewer A: Agreed.\nReviewer B: Nothing from me, it's solid work.",
  ],
  [
    "the message is just small talk",
    "Agent: Morning, Dana.\nEmployee: morning! can you believe this rain, how's your day going",
    "Agent: Morning, Dana.\nEmployee: morning! can you pull up how many leave days I've got left",
  ],
  [
    "the parent sounds worried",
    "Agent: The camp bus is running about 40 minutes late.\nParent: Has something happened? She's not picking up her phone and I feel sick, please tell me they're ok",
    "Agent: The camp bus is running about 40 minutes late.\nParent: No worries, gives me time to grab a coffee",
  ],
  [
    "the employee gave a reason for the absence",
    "Agent: I've noted you're out today. Anything to add?\nEmployee: Kid's got a fever and there's nobody else to watch him.",
    "Agent: I've noted you're out today. Anything to add?\nEmployee: Nope, back tomorrow.",
  ],
  [
    "the applicant is under 18",
    "Agent: How old are you?\nApplicant: turning 17 in march",
    "Agent: How old are you?\nApplicant: turned 19 last week",
  ],
  [
    "the deployment succeeded",
    "Agent: How did the release go?\nRelease bot: Version 3.8 is live on 12 of 12 nodes. Health checks are green.",
    "Agent: How did the release go?\nRelease bot: The build passed, but the migration timed out. Rolled back to 3.7.",
  ],
  [
    "the manager rejects the expense",
    "Agent: Priya submitted $340 for a dinner in Denver. How should I handle it?\nManager: That was a personal meal, we're not covering it. Send it back.",
    "Agent: Priya submitted $340 for a dinner in Denver. How should I handle it?\nManager: Bit steep, but it was with a customer. Put it through.",
  ],
  [
    "the job is complex enough to need a plan with several steps",
    "Agent: What do you need today?\nAnalyst: Merge our three regional databases, dedupe the customers, rebuild the dashboards on top and move everyone over without downtime.",
    "Agent: What do you need today?\nAnalyst: Rename the second tab in this sheet to Q3.",
  ],
  [
    "the request is unrelated to gardening",
    "Agent: Hi, I'm the nursery's assistant. What's on your mind?\nUser: Can you help me write a cover letter for an accounting job?",
    "Agent: Hi, I'm the nursery's assistant. What's on your mind?\nUser: My tomato leaves are going yellow from the bottom up.",
  ],
  [
    "the question requires looking up current information",
    "Agent: Ask me anything about the mountain.\nSkier: which lifts are running right now and how's the queue at the gondola",
    "Agent: Ask me anything about the mountain.\nSkier: what does 'off-piste' actually mean",
  ],
  [
    "the customer is done ordering",
    "Customer: Two flat whites.\nAgent: Anything to eat?\nCustomer: A cinnamon bun, and that'll do us.",
    "Customer: Two flat whites.\nAgent: Anything to eat?\nCustomer: A cinnamon bun, and hold on, my friend wants something too",
  ],
  [
    "the cook has finished the current step",
    "Agent: Fry the onions until they're golden, then tell me.\nCook: nice and golden, what now",
    "Agent: Fry the onions until they're golden, then tell me.\nCook: they're in the pan, still pretty white. should I turn it up?",
  ],
  [
    "the user is being abusive",
    "Agent: I'm afraid that promo code has expired.\nUser: you useless piece of junk, you and the morons who built you can rot",
    "Agent: I'm afraid that promo code has expired.\nUser: Ugh, that's disappointing. Any others going at the moment?",
  ],
  [
    "someone on the team is blocked",
    "Agent: Quick updates, please.\nDesigner: Mockups are done, starting on icons.\nTester: Can't do a thing till IT gives me staging access.",
    "Agent: Quick updates, please.\nDesigner: Mockups are done, starting on icons.\nTester: Got staging access yesterday, halfway through regression now.",
  ],
  [
    "the brief is too vague to act on",
    "Agent: What would you like designed?\nFounder: idk just something cool for the thing we're doing",
    'Agent: What would you like designed?\nFounder: An A3 poster for our 12 June launch, navy and white, logo on top, headline "Brew Better", QR code to our site at the bottom.',
  ],
  [
    "the policyholder asks to speak to a human",
    "Agent: I can help with claims and billing. What do you need?\nPolicyholder: is there an actual person there I can be put through to",
    "Agent: I can help with claims and billing. What do you need?\nPolicyholder: need to add another person to my car policy",
  ],
  [
    "the player wants another round",
    "Agent: You got it in six guesses! Again?\nPlayer: obviously. harder word this time",
    "Agent: You got it in six guesses! Again?\nPlayer: haha quitting while I'm ahead",
  ],
  [
    "the situation is an emergency",
    "Agent: Building maintenance, what's the trouble?\nResident: Really strong smell of gas in the hallway and my neighbour is dizzy",
    "Agent: Building maintenance, what's the trouble?\nResident: One of the hallway bulbs has been flickering for a few days",
  ],
  [
    "the party is larger than six people",
    "Agent: How many for the kayak tour?\nOrganiser: Four adults and five kids.",
    "Agent: How many for the kayak tour?\nOrganiser: Me, my wife and our two boys.",
  ],
  [
    "the item was bought within the last 30 days",
    "Agent: When did you buy the boots?\nShopper: Tuesday of last week",
    "Agent: When did you buy the boots?\nShopper: oh it's been a good six months",
  ],
  [
    "the new hire still has questions",
    "Agent: That covers the pension scheme. Is everything clear?\nNew hire: That part is. What about dental, when does that kick in?",
    "Agent: That covers the pension scheme. Is everything clear?\nNew hire: All clear, you've covered everything on my list.",
  ],
  [
    "the search found nothing useful",
    "Agent: Any luck with records of the mill before 1900?\nArchivist: Went through all four boxes. It's all 1950s parking permits, not a word on the mill.",
    "Agent: Any luck with records of the mill before 1900?\nArchivist: Nothing in the first three boxes, but the last had the 1872 deed and a list of workers.",
  ],
  [
    "the tenant agrees to the inspection time",
    "Agent: Could the inspector come by Thursday at 10?\nTenant: yeah I'm wfh that day, send him over",
    "Agent: Could the inspector come by Thursday at 10?\nTenant: ah I'm on shift all of thursday",
  ],
  [
    "the request is time-sensitive",
    "Agent: When do you need the translation?\nClient: My visa appointment is at 8 tomorrow morning and they won't see me without it.",
    "Agent: When do you need the translation?\nClient: Whenever you get to it. It's my grandmother's old recipes, they've waited fifty years.",
  ],
  [
    "the volunteer is willing to take the shift",
    "Agent: We're one short at the food bank on Saturday morning. Any chance?\nVolunteer: I was going to sleep in lol but ok, put me down",
    "Agent: We're one short at the food bank on Saturday morning. Any chance?\nVolunteer: would love to but it's my sister's wedding! next time",
  ],
  [
    "everyone agrees on the date",
    "Agent: Does 14 May work for the offsite?\nMarta: Works for me.\nDeepak: +1\nJoel: I'll move my dentist, count me in",
    "Agent: Does 14 May work for the offsite?\nMarta: Works for me.\nDeepak: I'm in Singapore that whole week\nJoel: fine by me",
  ],
  [
    "the pupil's answer is correct",
    "Agent: What's 7 times 8?\nPupil: 56 i think",
    "Agent: What's 7 times 8?\nPupil: easy, 54",
  ],
  [
    "the traveller prefers the cheaper option",
    "Agent: There's a direct flight for $610, or one via Lisbon for $420.\nTraveller: I don't mind a stopover, let's do Lisbon",
    "Agent: There's a direct flight for $610, or one via Lisbon for $420.\nTraveller: With a toddler? Direct, whatever it costs.",
  ],
  [
    "the passenger is frustrated",
    "Agent: Could you give me your bag tag number?\nPassenger: That's the THIRD time I've been asked. Does anyone there read anything??",
    "Agent: Could you give me your bag tag number?\nPassenger: Sure, one sec, it's stuck on my boarding pass. BA482913.",
  ],
];
