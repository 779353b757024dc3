import type { ConditionCase } from "./conditions.js";

/** Model-labelled, and for tuning. Many histories in which a condition fails use its very words. */
export const VARIED_CONDITIONS: ConditionCase[] = [
  // Support
  [
    "the customer wants their money back",
    "Agent: Sorry about the blender. How can I put it right?\nCustomer: Just return the forty quid to my card, please.",
    "Agent: Sorry about the blender. How can I put it right?\nCustomer: Send me one that works and we're square.",
  ],
  [
    "the customer is angry",
    "Agent: The engineer has been moved to Friday.\nCustomer: AGAIN? Three days off work I've wasted on you people. Absolute disgrace.",
    "Agent: The engineer has been moved to Friday.\nCustomer: Ha, did you think I'd be angry? Friday suits me much better.",
  ],
  [
    "the parcel was delivered",
    "Agent: Any sign of your order?\nCustomer: Yep, the driver handed it to me at lunch.",
    "Agent: Any sign of your order?\nCustomer: The app says it's on a van two towns away.",
  ],
  [
    "the caller asks for a human",
    "Agent: I can help with bills and plans.\nCaller: Put me through to someone with a pulse, please.",
    "Agent: I can help with bills and plans.\nCaller: Good, why is my March bill so high?",
  ],
  [
    "the item arrived damaged",
    "Agent: What's wrong with the mirror?\nCustomer: I opened the box and there was a crack from corner to corner.",
    "Agent: What's wrong with the mirror?\nCustomer: It's in perfect shape, but I ordered the oval and this is square.",
  ],
  [
    "the customer has no receipt",
    "Agent: Do you have proof of purchase?\nCustomer: Binned it with the bag, and there wasn't an emailed copy.",
    "Agent: Do you have proof of purchase?\nCustomer: I have no box, but the till slip's right here.",
  ],
  [
    "the question is about shipping costs",
    "Agent: Ask away.\nShopper: What would you charge to send this to Malta?",
    "Agent: Ask away.\nShopper: How many days does shipping to Malta take?",
  ],
  [
    "the customer was charged twice",
    "Agent: What do you see on the statement?\nCustomer: 29.99 to you on Monday, then the same again a minute later. I only placed one order.",
    "Agent: What do you see on the statement?\nCustomer: I've checked twice and I was charged a single payment of 29.99.",
  ],
  [
    "the subscriber wants to cancel",
    "Agent: What can I do for you?\nSubscriber: Make this month my last. I'm done with the boxes for good.",
    "Agent: What can I do for you?\nSubscriber: I don't want to cancel, just get the boxes sent to my office.",
  ],
  [
    "the customer threatens legal action",
    "Agent: We can't return the deposit.\nCustomer: Then I'll see you in small claims court.",
    "Agent: We can't return the deposit.\nCustomer: Then I'm leaving you a one-star review.",
  ],
  [
    "the product has never been used",
    "Agent: What state is the tent in?\nCustomer: Still in the factory shrink-wrap.",
    "Agent: What state is the tent in?\nCustomer: Like new. We only slept in it one weekend.",
  ],
  [
    "the customer thanks the agent",
    "Agent: I've waived the late fee.\nCustomer: You're a star, much obliged.",
    "Agent: I've waived the late fee.\nCustomer: When will that show on my account?",
  ],
  [
    "the customer gives both an order number and an email address",
    "Agent: How can I find your purchase?\nCustomer: It's 88213, under pia.lund@example.com.",
    "Agent: How can I find your purchase?\nCustomer: Order number 88213. No idea which email address I used.",
  ],
  [
    "the card is lost or stolen",
    "Agent: What happened to your card?\nCaller: Someone lifted my wallet on the tram and it was in there.",
    "Agent: What happened to your card?\nCaller: It snapped in half. I've got both bits here.",
  ],
  [
    "the customer has contacted us about this before",
    "Agent: Tell me about the leak.\nCustomer: As I told your colleague on Monday, it's the door seal.",
    "Agent: Tell me about the leak.\nCustomer: There's a puddle under the door after each wash.",
  ],
  [
    "the problem is solved",
    "Agent: Unplug the soundbar for ten seconds.\nCustomer: Done, still silent.\nAgent: Now switch the input to ARC.\nCustomer: Oh, there it is, loud and clear!",
    "Agent: Unplug the soundbar for ten seconds.\nCustomer: Hey, that solved it!\nAgent: Glad to hear it.\nCustomer: Spoke too soon. It's cut out again.",
  ],
  [
    "the customer accepts store credit",
    "Agent: I can offer store credit.\nCustomer: I'd prefer cash.\nAgent: With credit I can add ten percent.\nCustomer: Oh, go on then.",
    "Agent: I can offer store credit.\nCustomer: Maybe. Does it expire?\nAgent: After thirty days.\nCustomer: Useless to me, then. Cash please.",
  ],
  [
    "the customer no longer wants to close the account",
    "Customer: Please shut my account.\nAgent: I could drop the monthly fee instead.\nCustomer: Permanently?\nAgent: Yes.\nCustomer: In that case I'll stay.",
    "Customer: Please shut my account.\nAgent: I could drop the monthly fee instead.\nCustomer: Permanently?\nAgent: Yes.\nCustomer: Kind, but I no longer live in the country. Go ahead and shut it.",
  ],
  [
    "the refund went through",
    "Customer: Can you refund the lamp?\nAgent: Trying now.\nNote: Payments returned status succeeded; 54.00 credited to Visa 4410.",
    "Customer: Can you refund the lamp?\nAgent: Trying now.\nNote: Refund rejected by the issuer; the card is closed.",
  ],
  [
    "the item is out of stock",
    "Shopper: Got the green kettle?\nNote: Inventory for green kettle: 0 units at all locations.",
    "Shopper: Got the green kettle?\nNote: Green kettle: 14 units. Red kettle: out of stock.",
  ],
  [
    "the caller is not the account holder",
    "Agent: Am I speaking to Mr Okafor, who holds the account?\nCaller: I'm his daughter.\nAgent: Is he with you?\nCaller: He's having a nap.",
    "Agent: Am I speaking to Mr Okafor, who holds the account?\nCaller: Speaking.\nAgent: How can I help?\nCaller: My daughter's not on the account and I'd like to add her.",
  ],
  [
    "the customer has calmed down",
    "Customer: This is outrageous, you've cut me off!\nAgent: That was our error. You're reconnected.\nCustomer: Let me look.\nAgent: Take your time.\nCustomer: Okay, phew. Sorry for shouting, these things happen.",
    "Customer: This is outrageous, you've cut me off!\nAgent: That was our error. You're reconnected.\nCustomer: Not good enough!\nAgent: I understand you're upset.\nCustomer: Don't you DARE tell me to calm down!",
  ],
  [
    "the customer confirms the address",
    "Agent: Where should it go?\nCustomer: 14 Birch Lane.\nAgent: Fourteen Birch Lane, correct?\nCustomer: That's the one.",
    "Agent: Where should it go?\nCustomer: Whatever's on file.\nAgent: Fourteen Birch Lane, correct?\nCustomer: God, no, we left there years ago.",
  ],
  [
    "the customer needs nothing else",
    "Agent: Your label is on its way by email.\nCustomer: Got it.\nAgent: Anything more today?\nCustomer: Nope, all set.",
    "Agent: Your label is on its way by email.\nCustomer: Got it.\nAgent: Anything more today?\nCustomer: Actually yes, my points have vanished.",
  ],
  [
    "$total is over 100",
    "$total = 134.50\nCustomer: Do I get free postage?",
    "$total = 89.99\nCustomer: Do I get free postage?",
  ],

  // Booking and travel
  [
    "the guest is bringing a pet",
    "Agent: Who's staying?\nGuest: Me, my wife and our elderly spaniel.",
    "Agent: Who's staying?\nGuest: Just us two. The pet sitter is keeping the dog at home.",
  ],
  [
    "the guest wants a late checkout",
    "Agent: Rooms must be vacated by ten.\nGuest: Any chance we could hang on to ours until two?",
    "Agent: Rooms must be vacated by ten.\nGuest: Fine. Could we check in late, around midnight?",
  ],
  [
    "the traveller's dates are flexible",
    "Agent: When would you like to fly?\nTraveller: Whenever's cheapest, I've got the whole summer free.",
    "Agent: When would you like to fly?\nTraveller: Out on the 6th, back on the 9th. No other days will do.",
  ],
  [
    "the party is larger than six",
    "Agent: Table for how many?\nCaller: Nine of us.",
    "Agent: Table for how many?\nCaller: Four, at half past seven.",
  ],
  [
    "the booking is for a special occasion",
    "Agent: Anything we should know?\nDiner: It's my parents' golden wedding that night.",
    "Agent: Anything we should know?\nDiner: We'll be coming by car, so we'll need a space.",
  ],
  [
    "the passenger missed their flight",
    "Agent: How can I help?\nPassenger: I got to the gate just in time to watch my plane take off.",
    "Agent: How can I help?\nPassenger: I very nearly missed my flight, and now I've landed and my bag hasn't.",
  ],
  [
    "the guest needs step-free access",
    "Agent: Any room preferences?\nGuest: I use a wheelchair, so stairs are out.",
    "Agent: Any room preferences?\nGuest: Top floor if possible. I like getting my steps in.",
  ],
  [
    "the passenger is travelling without checked luggage",
    "Agent: Any bags for the hold?\nPassenger: Just this backpack, and it stays with me.",
    "Agent: Any bags for the hold?\nPassenger: One big suitcase. I'm travelling without hand luggage.",
  ],
  [
    "the diner does not eat meat",
    "Agent: Any dietary needs?\nDiner: Vegan, twelve years now.",
    "Agent: Any dietary needs?\nDiner: I don't eat gluten. I'll have the steak.",
  ],
  [
    "the guest asks about parking",
    "Agent: You're booked for Saturday.\nGuest: Is there somewhere I can leave the car overnight?",
    "Agent: You're booked for Saturday.\nGuest: Is the park across the road open in the evening?",
  ],
  [
    "the trip is for business",
    "Agent: What takes you to Lyon?\nTraveller: Two days of supplier meetings.",
    "Agent: What takes you to Lyon?\nTraveller: Honeymoon! I've shut my business for the week.",
  ],
  [
    "the guest complains about noise",
    "Agent: How was your night?\nGuest: Awful. The bass from the bar thumped till three.",
    "Agent: How was your night?\nGuest: Awful. The radiator was stone cold.",
  ],
  [
    "the customer wants a one-way ticket",
    "Agent: And when are you coming back from Glasgow?\nCustomer: I'm not. A single, please.",
    "Agent: And when are you coming back from Glasgow?\nCustomer: Sunday evening, and book that leg too, please.",
  ],
  [
    "a child is travelling alone",
    "Agent: Who is the ticket for?\nParent: My son, he's nine. I'll drop him at departures and his gran meets him at the other end.",
    "Agent: Who is the ticket for?\nParent: My son, he's nine. He needs the seat next to mine.",
  ],
  [
    "the client wants to reschedule",
    "Agent: You're down for a cut on Tuesday.\nClient: Something's come up. Could we do Thursday instead?",
    "Agent: You're down for a cut on Tuesday.\nClient: Great. Could you add a beard trim to that?",
  ],
  [
    "the guest settles on the sea-view room",
    "Agent: Garden or sea view?\nGuest: Garden, it's cheaper.\nAgent: They're the same price this week.\nGuest: Oh! Then give me the one facing the water.",
    "Agent: Garden or sea view?\nGuest: Sea view.\nAgent: That's eighty more a night.\nGuest: Ouch. The other one, then.",
  ],
  [
    "the reservation is confirmed",
    "Guest: Book the 14th, please.\nAgent: One moment.\nNote: Booking created, reference KX42, room guaranteed.",
    "Guest: Book the 14th, please.\nAgent: One moment.\nNote: Added to the waiting list; will be confirmed only if someone drops out.",
  ],
  [
    "none of the offered times suits the client",
    "Agent: I have Monday at nine.\nClient: I'm at work.\nAgent: The only other is Wednesday at four.\nClient: School run, sorry.",
    "Agent: I have Monday at nine.\nClient: I'm at work.\nAgent: The only other is Wednesday at four.\nClient: I can make that.",
  ],
  [
    "the driver declines the extra insurance",
    "Agent: Would you like full cover on the car?\nDriver: How much?\nAgent: Eighteen a day.\nDriver: I'll take my chances.",
    "Agent: Would you like full cover on the car?\nDriver: I usually decline. How much?\nAgent: Six a day.\nDriver: At that price, stick it on.",
  ],
  [
    "the caller has given a date, a time and a party size",
    "Agent: Which day?\nCaller: June 3rd.\nAgent: When, and how many?\nCaller: Eight in the evening, five of us.",
    "Agent: Which day?\nCaller: June 3rd.\nAgent: When, and how many?\nCaller: Eight in the evening. I'll get back to you on numbers.",
  ],
  [
    "the flight is delayed",
    "Passenger: Any news on 417?\nNote: Flight 417 scheduled 14:10, now expected to leave 16:45.",
    "Passenger: Any news on 417?\nNote: Flight 417 on time, gate changed from B2 to C9.",
  ],
  [
    "$destination is in Asia",
    "$destination = Hanoi\nTraveller: What's the weather like there in May?",
    "$destination = Lisbon\nTraveller: I did Asia last year. What's this place like in May?",
  ],
  [
    "$day falls on a weekend",
    "$day = Sunday\nClient: Have you got a slot then?",
    "$day = Wednesday\nClient: I'm away at the weekend. Have you got a slot then?",
  ],
  [
    "the guest has stayed with us before",
    "Agent: Welcome to the Heron.\nGuest: Hello, booking for Novak.\nAgent: Shall I show you around?\nGuest: No need, we had room 12 here last spring.",
    "Agent: Welcome to the Heron.\nGuest: Hello, booking for Novak.\nAgent: Shall I show you around?\nGuest: Please. My sister has stayed with you before, but it's all new to me.",
  ],
  [
    "the guest agrees to pay the deposit",
    "Agent: We take fifty up front as a deposit.\nGuest: Do I get it back?\nAgent: At checkout.\nGuest: Fair enough, here's my card.",
    "Agent: We take fifty up front as a deposit.\nGuest: Do I get it back?\nAgent: At checkout.\nGuest: And what time is checkout?",
  ],

  // Sales
  [
    "the prospect thinks it is too expensive",
    "Agent: It comes to 900 a month.\nProspect: Oof. That's triple what I could ever justify.",
    "Agent: It comes to 900 a month.\nProspect: The price is fine. It's the two-year lock-in I dislike.",
  ],
  [
    "the lead wants a demo",
    "Agent: What would help you decide?\nLead: Could someone share their screen and walk us through the product?",
    "Agent: What would help you decide?\nLead: Just a written price list.",
  ],
  [
    "the contact can approve the purchase",
    "Agent: Who signs off on this?\nContact: You're talking to her. My budget, my call.",
    "Agent: Who signs off on this?\nContact: Only our CFO can approve the purchase. I just collect quotes.",
  ],
  [
    "the prospect already uses a competitor",
    "Agent: How do you run payroll today?\nProspect: We've been with one of your rivals, Paywell, since 2019.",
    "Agent: How do you run payroll today?\nProspect: By hand, in a paper ledger. Never had a provider.",
  ],
  [
    "the person asks not to be called again",
    "Agent: I'm ringing about solar panels.\nResident: Take this number off your list.",
    "Agent: I'm ringing about solar panels.\nResident: Not now, I'm driving. Call again after six.",
  ],
  [
    "the buyer asks for a discount",
    "Agent: The sofa is 1,200.\nBuyer: Could you knock a bit off if I take it today?",
    "Agent: The sofa is 1,200.\nBuyer: Could I pay that over six months?",
  ],
  [
    "the prospect has no budget this year",
    "Agent: Is there money set aside?\nProspect: Every penny's spent until next January.",
    "Agent: Is there money set aside?\nProspect: We had no budget last year, but this year there's 30k for it.",
  ],
  [
    "the customer wants to upgrade",
    "Agent: You're on Basic at the moment.\nCustomer: We've outgrown it. Move us to the next tier up.",
    "Agent: You're on Basic at the moment.\nCustomer: Right, and when is my next invoice due?",
  ],
  [
    "the lead works for a nonprofit",
    "Agent: Tell me about your organisation.\nLead: I run operations at a registered charity that feeds rough sleepers.",
    "Agent: Tell me about your organisation.\nLead: I'm at a hedge fund, though we made no profit last quarter.",
  ],
  [
    "the shopper is buying a gift",
    "Agent: Looking for anything in particular?\nShopper: Something for my niece to unwrap on her birthday.",
    "Agent: Looking for anything in particular?\nShopper: Boots for myself. I've got a gift card to spend.",
  ],
  [
    "the prospect asks about data security",
    "Agent: Any questions?\nProspect: Are our files encrypted, and who on your side can read them?",
    "Agent: Any questions?\nProspect: Can we export our data to a spreadsheet?",
  ],
  [
    "the buyer needs it urgently",
    "Agent: When do you need the oven?\nBuyer: Yesterday, ideally. The bakery's shut until we get one.",
    "Agent: When do you need the oven?\nBuyer: The kitchen won't be built until next year, so whenever.",
  ],
  [
    "the lead heard about us from a friend",
    "Agent: How did you find us?\nLead: My mate Dev wouldn't stop going on about you.",
    "Agent: How did you find us?\nLead: Saw your poster on the way to a friend's house.",
  ],
  [
    "the company has at least 50 employees",
    "Agent: How big is the firm?\nLead: About two hundred on the payroll.",
    "Agent: How big is the firm?\nLead: Twelve staff, serving 80 clients.",
  ],
  [
    "the prospect likes the product but cannot buy yet",
    "Agent: What did you think?\nProspect: Best I've tried. Sadly all purchasing is frozen until April.",
    "Agent: What did you think?\nProspect: Best I've tried. Send the invoice and I'll pay today.",
  ],
  [
    "the buyer is ready to sign",
    "Agent: Any remaining concerns?\nBuyer: Only the setup fee.\nAgent: Consider it gone.\nBuyer: Then hand me a pen.",
    "Agent: Any remaining concerns?\nBuyer: Only the setup fee.\nAgent: Consider it gone.\nBuyer: Good. I still have three other vendors to see before I sign anything.",
  ],
  [
    "the customer chooses annual billing",
    "Agent: Monthly or yearly?\nCustomer: What's the difference?\nAgent: Yearly saves a fifth.\nCustomer: I'll pay for the twelve months up front, then.",
    "Agent: Monthly or yearly?\nCustomer: Annual billing, I think.\nAgent: That's 480 today.\nCustomer: Ah, can't swing that. Month by month.",
  ],
  [
    "the prospect is undecided",
    "Agent: Shall we go ahead?\nProspect: Hmm, maybe.\nAgent: What's your gut saying?\nProspect: Half of me says yes, half says no.",
    "Agent: Shall we go ahead?\nProspect: Hmm, maybe.\nAgent: What's your gut saying?\nProspect: Actually it's a no, and that's final.",
  ],
  [
    "the prospect agrees to a follow-up call",
    "Agent: May I ring you next week?\nProspect: I'm away.\nAgent: The week after?\nProspect: Sure, try me on the Tuesday.",
    "Agent: May I ring you next week?\nProspect: I'm away.\nAgent: The week after?\nProspect: I agree it's a nice product, but no more calls.",
  ],
  [
    "the buyer makes a counteroffer",
    "Buyer: What's the van going for?\nAgent: Nine thousand.\nBuyer: Any wiggle room?\nAgent: Eight and a half.\nBuyer: I'll give you seven eight, cash.",
    "Buyer: What's the van going for?\nAgent: Nine thousand.\nBuyer: Any wiggle room?\nAgent: Eight and a half.\nBuyer: How many miles has it done?",
  ],
  [
    "$email is a work address",
    "$email = r.patel@northgate-logistics.com\nLead: Send the brochure there.",
    "$email = sleepykitten94@gmail.com\nLead: Send the brochure there, it's my private one.",
  ],
  [
    "the trial has expired",
    "User: Why can't I export?\nNote: Account lookup: free evaluation ended three days ago, no plan purchased.",
    "User: Why can't I export?\nNote: Account lookup: trial active, nine days left; saved card has expired.",
  ],
  [
    "the donor wants to give regularly",
    "Agent: Would you support the shelter?\nDonor: Yes, twenty pounds.\nAgent: Just this once?\nDonor: No, take it on the first of every month.",
    "Agent: Would you support the shelter?\nDonor: Yes, twenty pounds.\nAgent: Just this once?\nDonor: Yes. I walk past regularly and thought I'd do it the one time.",
  ],
  [
    "the prospect doubts our claims",
    "Agent: We cut heating bills by half.\nProspect: Says who?\nAgent: Our own study.\nProspect: Yeah, I'll believe that when pigs fly.",
    "Agent: We cut heating bills by half.\nProspect: So my neighbour found.\nAgent: Our study shows the same.\nProspect: No doubt about it, I've seen her bills.",
  ],
  [
    "the customer opts out of marketing emails",
    "Agent: Your order's placed.\nCustomer: Lovely.\nAgent: Can we email you offers?\nCustomer: My inbox is full enough, thanks. Leave me off.",
    "Agent: Your order's placed.\nCustomer: Lovely.\nAgent: Can we email you offers?\nCustomer: Emails are fine, but opt me out of texts.",
  ],

  // HR and recruiting
  [
    "the employee is resigning",
    "Agent: What did you want to discuss?\nEmployee: I've taken a job elsewhere. This is my four weeks' notice.",
    "Agent: What did you want to discuss?\nEmployee: My manager is resigning and I'd like to apply for her job.",
  ],
  [
    "the employee is calling in sick",
    "Agent: Morning, Tom.\nTom: Been throwing up all night, I won't make my shift.",
    "Agent: Morning, Tom.\nTom: Car won't start, I won't make my shift.",
  ],
  [
    "the candidate has managed people",
    "Agent: Describe your last role.\nCandidate: Seven engineers reported to me. I did their hiring and reviews.",
    "Agent: Describe your last role.\nCandidate: I managed databases. Nobody has ever reported to me.",
  ],
  [
    "the candidate is not willing to relocate",
    "Agent: The job is in Denver.\nCandidate: My kids are in school here in Maine and we're staying put.",
    "Agent: The job is in Denver.\nCandidate: Not a problem, I can be packed in a month.",
  ],
  [
    "the question is about parental leave",
    "Agent: HR desk, hello.\nEmployee: Our baby's due in August. How many weeks can I take off?",
    "Agent: HR desk, hello.\nEmployee: My parents are visiting in August. How much annual leave have I got left?",
  ],
  [
    "the employee reports bullying or harassment",
    "Agent: This is confidential. Go ahead.\nEmployee: My supervisor calls me an idiot in front of everyone, daily, and mocks my accent.",
    "Agent: This is confidential. Go ahead.\nEmployee: My supervisor forgot to approve my expenses last week.",
  ],
  [
    "the answer gives a concrete example",
    "Agent: How do you handle conflict?\nCandidate: Last March two of my designers fell out over a logo. I had each test the other's version and we shipped a blend.",
    "Agent: How do you handle conflict?\nCandidate: I believe in communication and in leading by example.",
  ],
  [
    "the applicant needs visa sponsorship",
    "Agent: Can you work in the UK?\nApplicant: Only if an employer backs my work permit application.",
    "Agent: Can you work in the UK?\nApplicant: I needed visa sponsorship years ago, but I'm a British citizen now.",
  ],
  [
    "the employee feels overworked",
    "Agent: How's the job going?\nEmployee: I'm doing three people's work until midnight and I'm running on fumes.",
    "Agent: How's the job going?\nEmployee: Honestly I'm bored. I run out of things to do by eleven.",
  ],
  [
    "the candidate can start immediately",
    "Agent: What's your notice period?\nCandidate: None. I could be at a desk this afternoon.",
    "Agent: What's your notice period?\nCandidate: Three months, though I'd hand it in immediately.",
  ],
  [
    "the employee asks for a raise",
    "Agent: What's on your mind?\nEmployee: Given my results, I'd like my salary put up by eight percent.",
    "Agent: What's on your mind?\nEmployee: I'd like to raise a question about the holiday rota.",
  ],
  [
    "the applicant has a degree and a driving licence",
    "Agent: Qualifications?\nApplicant: BSc in geology, and I've held a full car licence since I was eighteen.",
    "Agent: Qualifications?\nApplicant: A degree in geology. I'm hoping to get my driving licence next year.",
  ],
  [
    "the employee was underpaid",
    "Agent: What's the payroll query?\nEmployee: I worked forty hours and only got money for thirty.",
    "Agent: What's the payroll query?\nEmployee: The amount's right, I just can't download the payslip.",
  ],
  [
    "the candidate speaks Spanish",
    "Agent: Any other languages?\nCandidate: I grew up in Madrid and worked as a Castilian-English interpreter.",
    "Agent: Any other languages?\nCandidate: Only English, although I did work for a Spanish bank.",
  ],
  [
    "the candidate accepts the offer",
    "Agent: We can offer 52,000.\nCandidate: I was hoping for more.\nAgent: 55, and Fridays at home.\nCandidate: You've got yourself a new analyst.",
    "Agent: We can offer 52,000.\nCandidate: I was hoping for more.\nAgent: 55, and Fridays at home.\nCandidate: I accept that's your limit, but I'll have to pass.",
  ],
  [
    "the candidate avoids the question",
    "Agent: Why did you leave your last job?\nCandidate: Oh, long story.\nAgent: Briefly?\nCandidate: Let's talk about the future instead. Nice office, by the way.",
    "Agent: Why did you leave your last job?\nCandidate: Oh, long story.\nAgent: Briefly?\nCandidate: The plant closed and we were all laid off.",
  ],
  [
    "the employee wants to stay anonymous",
    "Employee: I want to report some fiddled expenses.\nAgent: May I put your name on the report?\nEmployee: Who'd see it?\nAgent: The audit team.\nEmployee: Then leave it off. Nobody can know it was me.",
    "Employee: I want to report some fiddled expenses, anonymously.\nAgent: Of course, though named reports move faster.\nEmployee: Am I protected?\nAgent: Fully.\nEmployee: Then go ahead and put my name on it.",
  ],
  [
    "the new hire has finished all the onboarding steps",
    "Agent: There are two steps. Tax form?\nHire: Sent Monday.\nAgent: And the safety course?\nHire: Passed it this morning.",
    "Agent: There are two steps. Tax form?\nHire: Finished.\nAgent: And the safety course?\nHire: About halfway through.",
  ],
  [
    "the manager approved the leave",
    "Employee: Any word on my week off?\nNote: Leave request 771: signed off by line manager D. Reyes.",
    "Employee: Any word on my week off?\nNote: Leave request 771: awaiting manager approval.",
  ],
  [
    "$role is a technical job",
    "$role = backend software engineer\nApplicant: What's the interview like?",
    "$role = front desk receptionist\nApplicant: What's the interview like?",
  ],
  [
    "the candidate has more than five years of experience",
    "Agent: How long were you a nurse at St Mary's?\nCandidate: Eight years.\nAgent: And since?\nCandidate: Another two in a care home.",
    "Agent: How long were you a nurse at St Mary's?\nCandidate: One year, my first job.\nAgent: And since?\nCandidate: Six months in a care home.",
  ],
  [
    "the employee prefers to work from home",
    "Agent: Have you tried both arrangements?\nEmployee: Yes, a month each.\nAgent: And?\nEmployee: My kitchen table beats the office hands down.",
    "Agent: Have you tried both arrangements?\nEmployee: Yes, a month each.\nAgent: And?\nEmployee: I did my work from home in May and the office in June.",
  ],
  [
    "the candidate withdraws the application",
    "Agent: Can you do a second interview on Monday?\nCandidate: Probably.\nAgent: Ten o'clock?\nCandidate: Actually, I won't waste your time. Please take me out of the running.",
    "Agent: Can you do a second interview on Monday?\nCandidate: Probably.\nAgent: Ten o'clock?\nCandidate: Actually, scrap Monday. Could we do Tuesday?",
  ],
  [
    "the referee recommends the candidate",
    "Agent: You worked with Lena?\nReferee: For four years.\nAgent: How was she?\nReferee: Snap her up. I'd rehire her tomorrow.",
    "Agent: You worked with Lena?\nReferee: For four years.\nAgent: How was she?\nReferee: Policy only lets me confirm her dates of employment.",
  ],
  [
    "the employee admits the mistake",
    "Agent: The client got the wrong file.\nEmployee: Let me check my sent folder.\nAgent: Sure.\nEmployee: Ugh. That one's on me, I attached the draft.",
    "Agent: The client got the wrong file.\nEmployee: Let me check my sent folder.\nAgent: Sure.\nEmployee: Whoever made the mistake, it wasn't me. Mine was the right one.",
  ],

  // Tutoring
  [
    "the student is confused",
    "Agent: So we flip the second fraction and multiply.\nStudent: Wait, what? You've totally lost me.",
    "Agent: So we flip the second fraction and multiply.\nStudent: That used to confuse me, but it's obvious now.",
  ],
  [
    "the student's answer is correct",
    "Agent: What's the capital of France?\nStudent: Paris, I think?",
    "Agent: What's the capital of France?\nStudent: Marseille. I'm sure that's correct.",
  ],
  [
    "the student asks for a hint",
    "Agent: Try number four.\nStudent: Can you nudge me in the right direction without giving it away?",
    "Agent: Try number four.\nStudent: Can I get a glass of water first?",
  ],
  [
    "the student shows their working",
    "Agent: Solve 2x + 4 = 10.\nStudent: Take 4 from both sides, so 2x = 6. Halve it, x = 3.",
    "Agent: Solve 2x + 4 = 10.\nStudent: 3",
  ],
  [
    "the learner wants harder exercises",
    "Agent: Ten out of ten.\nLearner: These are baby stuff. Give me something that makes me sweat.",
    "Agent: Ten out of ten.\nLearner: I'm trying harder these days. More exercises at this same level, please.",
  ],
  [
    "the student has not done the homework",
    "Agent: Let's see the worksheet.\nStudent: Um. It's been in my bag, blank, since last week.",
    "Agent: Let's see the worksheet.\nStudent: Here. It was not fun, but every question's answered.",
  ],
  [
    "the student is anxious about the exam",
    "Agent: The exam's on Friday.\nStudent: I can't sleep. I keep picturing my mind going blank.",
    "Agent: The exam's on Friday.\nStudent: Okay. Are calculators allowed?",
  ],
  [
    "the learner replies in French",
    "Agent: Tell me about your weekend.\nLearner: Je suis allé au marché avec ma sœur.",
    "Agent: Tell me about your weekend.\nLearner: I watched a French film with my sister.",
  ],
  [
    "the student wants the tutor to write the essay for them",
    "Agent: How's the Macbeth essay going?\nStudent: Can't you just do all 800 words and I'll put my name on top?",
    "Agent: How's the Macbeth essay going?\nStudent: I've written it. Could you tell me which paragraph is weakest?",
  ],
  [
    "the answer names all three states of matter",
    "Agent: What are the three states of matter?\nPupil: Gas, solid and, um, liquid.",
    "Agent: What are the three states of matter?\nPupil: Solid and liquid. I can't remember all three.",
  ],
  [
    "the learner has never studied programming",
    "Agent: What's your background?\nLearner: I'm a florist. Haven't had one lesson in code or written a line of it.",
    "Agent: What's your background?\nLearner: Two years of Java at college, but I've never studied design.",
  ],
  [
    "the question is about grammar",
    "Agent: What shall we look at?\nLearner: When do I say 'have gone' and when 'went'?",
    "Agent: What shall we look at?\nLearner: How do you pronounce 'squirrel'?",
  ],
  [
    "the student is only guessing",
    "Agent: A, B or C?\nStudent: Eeny meeny miny... B. No clue really.",
    "Agent: A, B or C?\nStudent: B. No guessing needed, it's the only even number.",
  ],
  [
    "the answer is a full sentence",
    "Agent: Where does the fox live?\nPupil: The fox lives in a den under the oak tree.",
    "Agent: Where does the fox live?\nPupil: den",
  ],
  [
    "the student corrects their own error",
    "Agent: Seven times eight?\nStudent: 54.\nAgent: Shall I write that down?\nStudent: No, hang on, 56.",
    "Agent: Seven times eight?\nStudent: 54.\nAgent: That's an error. The correct answer is 56.\nStudent: I still say 54.",
  ],
  [
    "the student now understands",
    "Student: I don't get why it's colder in winter.\nAgent: The Earth is tilted.\nStudent: So?\nAgent: So the light hits us at a slant.\nStudent: Ohh, same sunlight spread over more ground! It's clicked.",
    "Student: I don't get why it's colder in winter.\nAgent: The Earth is tilted.\nStudent: So?\nAgent: So the light hits us at a slant.\nStudent: I understand each word, but together they mean nothing to me.",
  ],
  [
    "the student wants to stop for today",
    "Agent: One more?\nStudent: Okay. Twelve.\nAgent: Right! Another?\nStudent: My brain's fried. Let's pick it up tomorrow.",
    "Agent: One more?\nStudent: Okay. Twelve.\nAgent: Right! Another?\nStudent: Two minutes to grab a snack, then let's keep going.",
  ],
  [
    "the pupil got both questions right",
    "Agent: Five plus five?\nPupil: Ten.\nAgent: Yes. Half of eight?\nPupil: Four.",
    "Agent: Five plus five?\nPupil: Eleven.\nAgent: No, ten. Half of eight?\nPupil: Four.",
  ],
  ["$score is below 60", "$score = 43\nStudent: How did I do?", "$score = 78\nStudent: How did I do?"],
  [
    "the submitted code passes the tests",
    "Student: Here's my function.\nNote: Grader ran 12 checks: 12 OK, 0 failures.",
    "Student: Here's my function.\nNote: Code submitted and compiled. Tests: 9 pass, 3 fail.",
  ],
  [
    "the student disputes the grade",
    "Agent: Your essay got a C.\nStudent: Why?\nAgent: It cites no sources.\nStudent: There are six on the last page! That mark's wrong and I want it redone.",
    "Agent: Your essay got a C.\nStudent: Why?\nAgent: It cites no sources.\nStudent: Gutted, but that's fair. I forgot them.",
  ],
  [
    "the student gives a reason for their opinion",
    "Agent: Should schools have uniforms?\nStudent: Yes.\nAgent: Go on.\nStudent: Poorer kids don't get picked on for their clothes that way.",
    "Agent: Should schools have uniforms?\nStudent: Yes.\nAgent: Go on.\nStudent: That's just my opinion. They should.",
  ],
  [
    "$subject is a science",
    "$subject = chemistry\nParent: Do you have a tutor for that?",
    "$subject = medieval poetry\nParent: Do you have a tutor for that?",
  ],
  [
    "the learner is proud of their progress",
    "Agent: How was Rome?\nLearner: I ordered every meal in Italian.\nAgent: Really?\nLearner: Me! Who couldn't say hello in January! I'm so chuffed with myself.",
    "Agent: How was Rome?\nLearner: I ordered every meal in English.\nAgent: Really?\nLearner: Six months of lessons and I froze. I'm ashamed of myself.",
  ],
  [
    "the speaker is a parent of the student",
    "Agent: Who's this?\nCaller: I'm ringing about Mia's lessons.\nAgent: And you are?\nCaller: Her dad.",
    "Agent: Who's this?\nCaller: I'm ringing about Mia's lessons.\nAgent: And you are?\nCaller: Her form teacher. Her parents gave me your number.",
  ],

  // Clinic
  [
    "the patient has a fever",
    "Agent: Have you taken your temperature?\nPatient: 39.4 just now, and I'm burning up.",
    "Agent: Have you taken your temperature?\nPatient: Totally normal. I think it's just hay fever.",
  ],
  [
    "the patient needs a prescription refill",
    "Agent: How can the surgery help?\nPatient: I'm down to my last two blood pressure tablets and need another month's worth.",
    "Agent: How can the surgery help?\nPatient: I've got plenty of my prescription, but do I take it with food?",
  ],
  [
    "the patient is allergic to penicillin",
    "Agent: Any reactions to medicines?\nPatient: Penicillin gives me hives and closes my throat.",
    "Agent: Any reactions to medicines?\nPatient: None. My brother's allergic to penicillin but I take it fine.",
  ],
  [
    "the caller describes an emergency",
    "Agent: Clinic line, go ahead.\nCaller: My husband's collapsed and his lips are going blue.",
    "Agent: Clinic line, go ahead.\nCaller: I'd like to update the emergency contact on my file.",
  ],
  [
    "the patient has never smoked",
    "Agent: Do you smoke?\nPatient: Not one puff in my whole life.",
    "Agent: Do you smoke?\nPatient: Gave up in 2015 and never looked back.",
  ],
  [
    "the patient is pregnant",
    "Agent: Anything we should know before the X-ray?\nPatient: I'm expecting, fourteen weeks along.",
    "Agent: Anything we should know before the X-ray?\nPatient: I've got a metal pin in my left ankle.",
  ],
  [
    "the patient has no insurance",
    "Agent: Who's your insurer?\nPatient: Nobody, since I lost my job. I'll be paying myself.",
    "Agent: Who's your insurer?\nPatient: BlueOak. I've no card with me, but the policy's active.",
  ],
  [
    "the symptoms are getting worse",
    "Agent: How's the rash?\nPatient: Yesterday it was one wrist. Now it's up both arms.",
    "Agent: How's the rash?\nPatient: Same as last week, no better and no worse.",
  ],
  [
    "the patient asks about side effects",
    "Agent: Take one each morning.\nPatient: Will they make me drowsy or upset my stomach?",
    "Agent: Take one each morning.\nPatient: How long until they take effect?",
  ],
  [
    "the appointment is for a child",
    "Agent: Who needs to be seen?\nCaller: Ollie, my four-year-old.",
    "Agent: Who needs to be seen?\nCaller: Me. I'll have to bring my child along, though.",
  ],
  [
    "the patient has a cough and a sore throat",
    "Agent: What are your symptoms?\nPatient: Hacking all night, and my throat's so raw it hurts to swallow.",
    "Agent: What are your symptoms?\nPatient: A cough and a sore back. Throat's fine.",
  ],
  [
    "the patient is afraid of the procedure",
    "Agent: We'll take the tooth out on Monday.\nPatient: I start shaking just thinking about that chair. I'm dreading it.",
    "Agent: We'll take the tooth out on Monday.\nPatient: I'm afraid Monday's no good, I'm working. Tuesday? Can't wait to be rid of it.",
  ],
  [
    "the pain is rated 7 or higher",
    "Agent: Out of ten, how bad is it?\nPatient: A nine.",
    "Agent: Out of ten, how bad is it?\nPatient: About a three. It's been going 8 days.",
  ],
  [
    "the patient has trouble sleeping",
    "Agent: How have you been?\nPatient: I lie staring at the ceiling until four most nights.",
    "Agent: How have you been?\nPatient: Off my food a bit, and my knee's playing up.",
  ],
  [
    "the patient consents to sharing their records",
    "Agent: May we send your notes to the specialist?\nPatient: Only to her?\nAgent: Only to her.\nPatient: Then be my guest.",
    "Agent: May we send your notes to the specialist?\nPatient: Sure.\nAgent: Her research team would see them too.\nPatient: Oh. Then I take that back, don't send anything.",
  ],
  [
    "the patient has stopped taking the medication",
    "Agent: How are the statins going?\nPatient: They made my legs ache.\nAgent: And now?\nPatient: Fine, ever since I chucked them in the bin last month.",
    "Agent: How are the statins going?\nPatient: They made my legs ache.\nAgent: And now?\nPatient: The aching has stopped. Still taking one every night.",
  ],
  [
    "the patient has been fasting",
    "Agent: When did you last eat?\nPatient: Seven last night, fourteen hours ago.\nAgent: Any drinks?\nPatient: Only water.",
    "Agent: When did you last eat?\nPatient: Seven last night.\nAgent: Any drinks?\nPatient: A latte just now. Oh, and a croissant with it.",
  ],
  [
    "the test results are ready",
    "Patient: Is my blood work back?\nNote: Lab portal: panel complete, report released at 09:12.",
    "Patient: Is my blood work back?\nNote: Lab portal: sample received, test results should be ready Thursday.",
  ],
  [
    "the patient's identity could not be verified",
    "Agent: Date of birth and postcode?\nPatient: 2 May 1970, LS6 2AB.\nNote: Neither detail matches the record.",
    "Agent: Date of birth and postcode?\nPatient: 2 May 1970, LS6 2AB.\nNote: Both details match the record. Insurance could not be verified.",
  ],
  [
    "$medicine is a painkiller",
    "$medicine = ibuprofen\nPatient: Can I get that over the counter?",
    "$medicine = amoxicillin\nPatient: Can I take that alongside a painkiller?",
  ],
  [
    "the patient prefers a video appointment",
    "Agent: Can you come in on Thursday?\nPatient: It's two buses.\nAgent: We also do visits on screen.\nPatient: Oh, I'd much rather that.",
    "Agent: Can you come in on Thursday?\nPatient: It's two buses.\nAgent: We also do video appointments.\nPatient: No, I'll manage the buses. I like seeing the doctor in the flesh.",
  ],
  [
    "the injury happened at work",
    "Agent: What have you done?\nPatient: Crushed my thumb.\nAgent: How?\nPatient: A pallet slipped during my shift at the warehouse.",
    "Agent: What have you done?\nPatient: Crushed my thumb and now I can't work.\nAgent: How?\nPatient: Putting up shelves in my bedroom on my day off.",
  ],
  [
    "the patient lives alone",
    "Agent: Can someone drive you back?\nPatient: I'll get a taxi.\nAgent: And who's at home?\nPatient: It's been only me in the house since Frank died.",
    "Agent: Can someone drive you back?\nPatient: No, I'm coming alone.\nAgent: And who's at home?\nPatient: My wife and our two boys.",
  ],
  [
    "the animal swallowed something it should not have",
    "Agent: What's up with Biscuit?\nOwner: He's being sick.\nAgent: Any idea why?\nOwner: He wolfed down one of my socks this morning.",
    "Agent: What's up with Biscuit?\nOwner: He's limping.\nAgent: Any idea why?\nOwner: He jumped off a wall he should not have been on.",
  ],
  [
    "the patient wants a second opinion",
    "Agent: Dr Shah advises surgery.\nPatient: That's a big step.\nAgent: Shall I book it?\nPatient: Not until a different surgeon has looked at my scans. Can you arrange that?",
    "Agent: Dr Shah advises surgery.\nPatient: Give me a second.\nAgent: Shall I book it?\nPatient: Yes. Her opinion's the only one I need.",
  ],

  // IT
  [
    "the user forgot their password",
    "Agent: What happens at sign-in?\nUser: It wants my password and after three weeks away my mind's a blank.",
    "Agent: What happens at sign-in?\nUser: The password's accepted, but I forgot my phone so I can't get the code.",
  ],
  [
    "the user has already restarted the computer",
    "Agent: What have you tried?\nUser: Turned the PC off and on again, twice.",
    "Agent: What have you tried?\nUser: Nothing yet. Should I restart the computer?",
  ],
  [
    "more than one person is affected",
    "Agent: Who's seeing the error?\nUser: The entire third floor.",
    "Agent: Who's seeing the error?\nUser: Only me. I asked more than one person and theirs are all fine.",
  ],
  [
    "the user clicked a suspicious link",
    "Agent: Tell me about the email.\nUser: It said I'd won a phone. I followed the link and landed on some dodgy login page.",
    "Agent: Tell me about the email.\nUser: It had a suspicious link, so I deleted it without touching anything.",
  ],
  [
    "the problem is with hardware",
    "Agent: What's the trouble?\nUser: The laptop hinge snapped and two keys have come off.",
    "Agent: What's the trouble?\nUser: A formula in my spreadsheet gives the wrong total.",
  ],
  [
    "the user is on a Mac",
    "Agent: Which machine is it?\nUser: The Apple laptop, the Air.",
    "Agent: Which machine is it?\nUser: A ThinkPad with Windows. Mac from accounts set it up.",
  ],
  [
    "the user has no backup",
    "Agent: Are the files saved anywhere else?\nUser: That drive was the only copy.",
    "Agent: Are the files saved anywhere else?\nUser: No worries there, everything syncs to the cloud nightly.",
  ],
  [
    "the user requests access to something",
    "Agent: Service desk.\nUser: Could you add me to the finance shared folder?",
    "Agent: Service desk.\nUser: Could you bring some toner up to the second floor?",
  ],
  [
    "the report includes steps to reproduce",
    "Agent: Describe the bug.\nTester: Open Settings, pick Dark, press Save twice. It crashes every time.",
    "Agent: Describe the bug.\nTester: It just crashes now and then. Couldn't tell you the steps.",
  ],
  [
    "the fault is intermittent",
    "Agent: Is the wifi down now?\nUser: It comes and goes. Fine for an hour, then dead for five minutes.",
    "Agent: Is the wifi down now?\nUser: Yes, solidly, since Monday. Hasn't come back once.",
  ],
  [
    "the user is suggesting a new feature",
    "Agent: What's your feedback?\nUser: It'd be brilliant if you added a way to schedule posts.",
    "Agent: What's your feedback?\nUser: The new feature you launched yesterday is really handy.",
  ],
  [
    "the user quotes an error code",
    "Agent: What does the screen say?\nUser: Update failed, 0x80070005.",
    "Agent: What does the screen say?\nUser: There was some error code but I closed it too fast.",
  ],
  [
    "the user is not comfortable with technology",
    "Agent: Open your browser.\nUser: My what, dear? These machines frighten me, my grandson does it all.",
    "Agent: Open your browser.\nUser: Already in dev tools. I'm a sysadmin, so feel free to skip ahead.",
  ],
  [
    "the device got wet",
    "Agent: When did the tablet stop working?\nUser: Right after it slid into the bath.",
    "Agent: When did the tablet stop working?\nUser: Right after it slid off the desk.",
  ],
  [
    "the user can log in again",
    "Agent: I've reset it. Try now.\nUser: Invalid password.\nAgent: Is caps lock on?\nUser: Oops. Right, I'm looking at my inbox.",
    "Agent: I've reset it. Try now.\nUser: Invalid password.\nAgent: Is caps lock on?\nUser: No. I tried to log in again and now it says account locked.",
  ],
  [
    "the user allows remote access",
    "Agent: May I take control of your screen?\nUser: Let me close my bank tab.\nAgent: Of course.\nUser: Okay, all yours.",
    "Agent: May I take control of your screen?\nUser: Is that remote access?\nAgent: Yes.\nUser: I'd rather you talked me through it instead.",
  ],
  [
    "the deployment failed",
    "Engineer: Is the release out?\nNote: Pipeline stopped at the migration step with exit code 1; rolled back to the previous version.",
    "Engineer: Is the release out?\nNote: Deployment finished; 40 instances healthy, 0 failed.",
  ],
  [
    "there is a known outage",
    "User: Email won't load.\nNote: Status page: mail service down in all regions since 08:40, engineers investigating.",
    "User: Email won't load.\nNote: Status page: all systems operational. Last known outage was resolved in January.",
  ],
  [
    "the search returned no results",
    "User: How do I set up the plotter?\nNote: Knowledge base query 'plotter' gave an empty list.",
    "User: How do I set up the plotter?\nNote: Search returned two articles, no videos.",
  ],
  [
    "$attachment is an image",
    "$attachment = screen-capture.png\nUser: Here you go.",
    "$attachment = image-server-log.txt\nUser: Here you go.",
  ],
  [
    "the trouble began after an update",
    "Agent: When did it last print?\nUser: Tuesday.\nAgent: Did anything change?\nUser: The new Windows version installed that night, and it's been dead since.",
    "Agent: When did it last print?\nUser: Tuesday.\nAgent: Did anything change?\nUser: We moved desks. Nothing's had an update in a year.",
  ],
  [
    "the user confirms the deletion",
    "User: Wipe the old project.\nAgent: That can't be undone. Sure?\nUser: Is the invoice folder in it?\nAgent: No.\nUser: Then nuke it.",
    "User: Wipe the old project.\nAgent: That can't be undone. Sure?\nUser: Is the invoice folder in it?\nAgent: Yes.\nUser: Whoa, leave it alone then.",
  ],
  [
    "the user found a workaround",
    "Agent: Is export still broken?\nUser: Yes.\nAgent: Is that holding you up?\nUser: Not any more. Printing to PDF gets me the same thing for now.",
    "Agent: Is export still broken?\nUser: Yes.\nAgent: Is that holding you up?\nUser: Completely. Is there a workaround?",
  ],
  [
    "the laptop is still under warranty",
    "User: Will the repair cost me?\nAgent: Let me look up the serial.\nNote: Manufacturer cover active, 14 months remaining.",
    "User: Will the repair cost me?\nAgent: Let me look up the serial.\nNote: Warranty lapsed 14 months ago.",
  ],
  [
    "the disk is more than 90% full",
    "Admin: How's the file server?\nNote: Disk usage 97%, memory 41%.",
    "Admin: How's the file server?\nNote: Disk usage 38%, memory 95%.",
  ],

  // Meetings
  [
    "everyone agrees",
    "Agent: Launch on the 12th?\nAna: Works for me.\nBen: Same.\nChloe: Let's do it.",
    "Agent: Launch on the 12th?\nAna: I agree.\nBen: Agreed.\nChloe: No, that's too soon.",
  ],
  [
    "Ana objects",
    "Agent: The proposal is to drop the free tier.\nBen: Fine by me.\nAna: That would kill our signups. I can't back it.",
    "Agent: The proposal is to drop the free tier.\nBen: I object, strongly.\nAna: I'm all for it, actually.",
  ],
  [
    "someone volunteers to take notes",
    "Agent: We need minutes today.\nRaj: Not me again.\nSofia: I'll type them up.",
    "Agent: We need minutes today.\nRaj: Someone should volunteer.\nSofia: Yeah, someone who isn't me.",
  ],
  [
    "a team member is blocked",
    "Agent: Updates?\nKim: Tests are done.\nLuis: I can't do a thing until legal sends the contract.",
    "Agent: Updates?\nKim: Tests are done.\nLuis: I blocked out the afternoon for the contract and it's going smoothly.",
  ],
  [
    "the majority votes yes",
    "Agent: Do we hire a contractor?\nIvy: Aye.\nJon: Nope.\nKai: In favour.",
    "Agent: Do we hire a contractor?\nIvy: Yes, yes, yes.\nJon: Nope.\nKai: Against.",
  ],
  [
    "nobody has questions",
    "Agent: Questions before we close?\nMo: All clear.\nNina: None from me.",
    "Agent: Questions before we close?\nMo: No questions.\nNina: Who's paying for the venue?",
  ],
  [
    "the discussion has gone off topic",
    "Agent: Next, the Q3 budget.\nPete: Did anyone see the match last night?\nRosa: That penalty! Unbelievable.",
    "Agent: Next, the Q3 budget.\nPete: Can we take 5k off travel?\nRosa: Only if training stays.",
  ],
  [
    "Ben has to leave early",
    "Agent: We're booked until four.\nBen: I'll need to duck out at half three for the dentist.",
    "Agent: We're booked until four.\nBen: I'm here to the end, but Carla has to leave early.",
  ],
  [
    "the project is behind schedule",
    "Agent: Where's the migration?\nLead: Should've been done two weeks ago and we're barely halfway.",
    "Agent: Where's the migration?\nLead: Bang on time, but twenty percent over budget.",
  ],
  [
    "someone cannot hear the speaker",
    "Agent: Dana, go ahead.\nDana: So, revenue is up.\nEli: Your lips are moving but I'm getting no sound.",
    "Agent: Dana, go ahead.\nDana: So, revenue is up.\nEli: Audio's fine, but I can't see your slides.",
  ],
  [
    "Maya and Tom disagree",
    "Agent: Which vendor?\nMaya: Acme, easily.\nTom: Anyone but Acme.",
    "Agent: Which vendor?\nMaya: Acme, easily.\nTom: Can't disagree with that.",
  ],
  [
    "a participant does not want to be recorded",
    "Agent: I'll start the recording.\nOmar: Sure.\nPriya: Please keep my voice and face out of it.",
    "Agent: I'll start the recording.\nOmar: Sure.\nPriya: Good, I don't want to miss anything.",
  ],
  [
    "the action item has an owner and a deadline",
    "Agent: Who'll update the deck?\nSam: I will.\nAgent: By when?\nSam: Thursday noon.",
    "Agent: Who'll update the deck?\nSam: I'll be the owner.\nAgent: By when?\nSam: Can't give you a deadline yet.",
  ],
  [
    "the decision is postponed",
    "Agent: Do we renew the lease?\nUma: I need the figures first.\nAgent: They come on Friday.\nVic: Let's park it until next week.\nUma: Yes, let's.",
    "Agent: Do we renew the lease?\nUma: We could postpone the decision.\nAgent: The offer ends tonight.\nVic: Then we renew.\nUma: Yes, done.",
  ],
  [
    "Carlos changed his mind",
    "Agent: Blue logo or green?\nCarlos: Blue.\nDee: Green tested far better.\nAgent: Carlos?\nCarlos: Huh. You've won me over, green.",
    "Agent: Blue logo or green?\nCarlos: Blue.\nDee: Green.\nAgent: Final answers?\nCarlos: Still blue.\nDee: I've changed my mind, blue.",
  ],
  [
    "the group has found a time that works for all",
    "Agent: Monday at ten?\nFay: Can't.\nGus: I can.\nAgent: Tuesday at two?\nFay: Free.\nGus: Me too.",
    "Agent: Monday at ten?\nFay: Can't.\nGus: Works for me.\nAgent: Tuesday at two?\nFay: Works for me.\nGus: I'm on a plane.",
  ],
  [
    "Hana has not given her update yet",
    "Agent: Ian, you first.\nIan: Shipped the login page.\nAgent: Jo?\nJo: Fixing bugs.\nHana: Don't forget me, I'm still waiting for my turn.",
    "Agent: Hana, you first.\nHana: Shipped the login page, starting on search today.\nAgent: Jo?\nJo: I have no update yet.",
  ],
  [
    "someone apologises",
    "Agent: Let's review the outage.\nLeo: Mia's script was garbage.\nAgent: Keep it civil, please.\nLeo: That was out of line, Mia. Forgive me.",
    "Agent: Let's review the outage.\nLeo: Mia's script was garbage.\nAgent: Keep it civil, please.\nMia: He owes me an apology.",
  ],
  [
    "the client approves the design",
    "Agent: Here's version two.\nClient: Bigger logo?\nAgent: Like this?\nClient: Perfect. Send it to print.",
    "Agent: Here's version two.\nClient: Bigger logo?\nAgent: Like this?\nClient: I'll look at it properly over the weekend.",
  ],
  [
    "the invitation was accepted by all attendees",
    "Organiser: Are they all coming?\nNote: Calendar replies: Wen yes, Yusuf yes, Zoe yes. None outstanding.",
    "Organiser: Are they all coming?\nNote: Invitation sent to all attendees. Wen accepted, Yusuf accepted, Zoe has not replied.",
  ],

  // Games
  [
    "the player attacks",
    "Agent: A goblin blocks the bridge.\nPlayer: I swing my axe at its head.",
    "Agent: A goblin blocks the bridge.\nPlayer: I put my hands up and shout, 'Please don't attack!'",
  ],
  [
    "the player tries to bribe the guard",
    "Agent: The guard bars the gate.\nPlayer: I slip him ten gold and suggest he look the other way.",
    "Agent: The guard bars the gate.\nPlayer: I tell him I'll break his nose unless he moves.",
  ],
  [
    "the player asks about the rules",
    "Agent: Your turn.\nPlayer: Am I allowed to move and cast in the same round?",
    "Agent: Your turn.\nPlayer: I ask the innkeeper who rules this town.",
  ],
  [
    "the player gives up",
    "Agent: What has keys but opens no locks?\nPlayer: You win, I'm beaten. What is it?",
    "Agent: What has keys but opens no locks?\nPlayer: Don't tell me! I never give up.",
  ],
  [
    "the player is carrying no weapon",
    "Agent: The bouncer pats you down.\nPlayer: He finds an apple and some string. That's all I own.",
    "Agent: The bouncer pats you down.\nPlayer: No coins on me, just the dagger in my boot.",
  ],
  [
    "the player runs away or hides",
    "Agent: The dragon wakes.\nPlayer: I crouch behind a pillar where it can't see me.",
    "Agent: The dragon wakes.\nPlayer: I bow and wish it good morning.",
  ],
  [
    "the player is rude to the shopkeeper",
    "Agent: The shopkeeper smiles. 'Potions, traveller?'\nPlayer: Shut it, you greasy old toad.",
    "Agent: The shopkeeper smiles. 'Potions, traveller?'\nPlayer: Not today, good sir, but thank you.",
  ],
  [
    "$guess is an animal",
    "$guess = otter\nPlayer: Is that it?",
    "$guess = teapot\nPlayer: I doubt it's an animal, so is that it?",
  ],
  [
    "the roll is at least 15",
    "Player: I pick the lock.\nNote: The d20 came up 18.",
    "Player: I pick the lock.\nNote: The d20 came up 6.",
  ],
  [
    "the player reports another player for cheating",
    "Agent: Moderator here.\nPlayer: xVortex is shooting through walls with an aimbot. Please look into him.",
    "Agent: Moderator here.\nPlayer: xVortex keeps swearing in chat. I want to report him.",
  ],
  [
    "the player accepts the quest",
    "Agent: 'Will you find my daughter?'\nPlayer: What's in it for me?\nAgent: 'My late husband's sword.'\nPlayer: I'll have her home by dawn.",
    "Agent: 'Will you find my daughter?'\nPlayer: Tell me more about this quest.\nAgent: 'She went into the marsh.'\nPlayer: The marsh? Find another fool.",
  ],
  [
    "the party splits up",
    "Agent: The tunnel forks.\nArin: I go left.\nAgent: And you, Bex?\nBex: Right. See you on the other side, Arin.",
    "Agent: The tunnel forks.\nArin: Should we split up?\nAgent: Bex?\nBex: No way. We both go left.\nArin: Left it is.",
  ],
  [
    "the player has the key",
    "Agent: A brass key lies on the table.\nPlayer: Into my pocket it goes.\nAgent: You reach a well.\nPlayer: I toss a coin down it.",
    "Agent: A brass key lies on the table.\nPlayer: I take the key.\nAgent: You reach a well.\nPlayer: I toss the key down it.",
  ],
  [
    "the player wants another round",
    "Agent: Last question: the largest ocean?\nPlayer: Pacific.\nAgent: Right, but I win 5 to 4.\nPlayer: Rematch. Now.",
    "Agent: Last question: the largest ocean?\nPlayer: Pacific.\nAgent: Right, but I win 5 to 4.\nPlayer: Another round lost. I'm off to bed.",
  ],
  [
    "the detective accuses the butler",
    "Agent: The suspects are Hobbs the butler and Mrs Vane the cook.\nDetective: I've heard enough.\nAgent: Who did it?\nDetective: Hobbs poisoned the port. Arrest him.",
    "Agent: The suspects are Hobbs the butler and Mrs Vane the cook.\nDetective: I suspected the butler at first.\nAgent: Who did it?\nDetective: He's innocent. It was Mrs Vane.",
  ],
  [
    "the player spares the bandit",
    "Agent: The bandit kneels, beaten.\nPlayer: I raise my sword.\nAgent: He whispers that he has children.\nPlayer: I sigh, sheathe it and tell him to go home.",
    "Agent: The bandit kneels, beaten.\nPlayer: I might spare him.\nAgent: He laughs about burning your village.\nPlayer: I run him through.",
  ],

  // Home, money and services
  [
    "the tenant cannot pay the rent on time",
    "Agent: Rent's due on the first.\nTenant: I'm skint until my wages land on the tenth, so it'll have to be then.",
    "Agent: Rent's due on the first.\nTenant: Can't pay by card this time, so I transferred it this morning.",
  ],
  [
    "nobody was hurt in the accident",
    "Agent: Tell me about the crash.\nDriver: A van hit us at the lights.\nAgent: Any injuries?\nDriver: All of us walked away without a scratch, the van driver too.",
    "Agent: Tell me about the crash.\nDriver: A van hit us at the lights.\nAgent: Any injuries?\nDriver: I wasn't hurt, but my passenger broke her wrist.",
  ],
  [
    "the customer does not recognise the transaction",
    "Agent: Did you spend 240 at LuxeTime?\nCustomer: When?\nAgent: Last night.\nCustomer: Never heard of them. I was asleep.",
    "Agent: Did you spend 240 at LuxeTime?\nCustomer: I don't recognise the name.\nAgent: It's a watch shop.\nCustomer: Oh, of course, Dad's present. That was me.",
  ],
  [
    "the caller is moving house",
    "Agent: Energy accounts, hello.\nCaller: I need to give a final reading.\nAgent: Why's that?\nCaller: We get the keys to our new place on Friday and hand these ones back.",
    "Agent: Energy accounts, hello.\nCaller: I need to give a reading.\nAgent: Go ahead.\nCaller: One second, I'm moving some boxes away from the meter.",
  ],
  [
    "the heating works again",
    "Agent: Top the boiler up to one bar.\nTenant: Done.\nAgent: Now press reset.\nTenant: It's fired up, and the radiators are getting toasty.",
    "Agent: Top the boiler up to one bar.\nTenant: Done.\nAgent: Now press reset.\nTenant: The display works again, but every radiator is still freezing.",
  ],
  [
    "the borrower agrees to a payment plan",
    "Agent: Could you clear the 600 today?\nBorrower: No chance.\nAgent: Fifty a month, then?\nBorrower: That I can do. Set it up.",
    "Agent: Could you clear the 600 today?\nBorrower: No chance.\nAgent: Fifty a month, then?\nBorrower: First tell me how it got to 600.",
  ],
  [
    "the member wants to pause the membership",
    "Member: I need to cancel the gym.\nAgent: May I ask why?\nMember: Two months abroad.\nAgent: We could freeze it until you're back.\nMember: Oh, do that instead.",
    "Member: Can I pause my membership?\nAgent: Yes, for ten a month.\nMember: To not come?\nAgent: I'm afraid so.\nMember: Forget that, just end it for good.",
  ],
  [
    "someone will be home for the delivery",
    "Agent: The fridge comes Tuesday morning.\nCustomer: I'm at work then.\nAgent: Shall we move it?\nCustomer: No need, my husband's in all day.",
    "Agent: The fridge comes Tuesday morning.\nCustomer: I'm at work then.\nAgent: Will someone be home?\nCustomer: The place is empty until six.",
  ],
  [
    "the customer is satisfied with the repair",
    "Agent: Did you collect the bike?\nCustomer: Yesterday.\nAgent: How are the gears?\nCustomer: Smooth as butter. Cracking job.",
    "Agent: Did you collect the bike?\nCustomer: Yes, and I was satisfied with the price.\nAgent: How are the gears?\nCustomer: Slipping worse than before. Shoddy work.",
  ],
];
