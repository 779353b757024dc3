import type { BindingCase } from "./bindings.js";

/** Model-labelled, and never used for tuning. Whoever tunes on their failures moves them to hard-bindings.ts. */
export const HELD_OUT_BINDINGS: BindingCase[] = [
  [
    "Who should I put the reservation under?",
    "put it under Marisol Quintero please",
    { guest_name: ["Marisol Quintero"] },
  ],
  ["Can I take your full name?", "yeah its tobias lindqvist", { full_name: ["tobias lindqvist"] }],
  [
    "Who is your line manager?",
    "It used to be Gareth, but since the reorg I report to Anjali Rao.",
    { manager_name: ["Anjali Rao", "Anjali"] },
  ],
  [
    "What is the patient's name?",
    "I'm Helen, calling for my dad, Walter Brzezinski",
    { patient_name: ["Walter Brzezinski", "Walter"] },
  ],
  ["Who will own this action item?", "Kofi is swamped so Mei said she'd take it", { owner: ["Mei"] }],
  ["What's your surname?", "Achterberg. Sorry, I know it's a mouthful", { last_name: ["Achterberg"] }],
  ["What is your pet's name?", "she's a four year old beagle and we call her Biscuit", { pet_name: ["Biscuit"] }],
  [
    "Which company are you with?",
    "I run procurement at Halden Marine Supplies",
    { company_name: ["Halden Marine Supplies"] },
  ],
  [
    "Which doctor would you like to see?",
    "Dr. Farouk if possible, I didn't really click with Dr. Mills",
    { doctor: ["Dr. Farouk", "Farouk"] },
  ],
  ["Who did you speak to last time?", "no clue, he never said his name", { agent_name: null }],
  ["Who is your emergency contact?", "Why does the gym need that?", { emergency_contact: null }],
  ["Who approved the purchase?", "Nobody has yet. Simon only forwarded the quote.", { approver: null }],
  ["May I have your name?", "Just get me a human please", { customer_name: null }],

  ["Where should I email the receipt?", "r.castellano@example.com thx", { email: ["r.castellano@example.com"] }],
  [
    "What email is on the account?",
    "It's nadia88@example.org, no wait, I changed it to nadia.h@example.net last month",
    { email: ["nadia.h@example.net"] },
  ],
  [
    "Which address should invoices go to?",
    "Send them to payables@example.com rather than my own, jun@example.com",
    { billing_email: ["payables@example.com"] },
  ],
  [
    "What's your work email?",
    "sure thing! owen+vendors@corp.example.com (I check it twice a day)",
    { work_email: ["owen+vendors@corp.example.com"] },
  ],
  [
    "What is your email address?",
    "I got a message from noreply@example.com telling me to contact you. Is it genuine?",
    { customer_email: null },
  ],
  ["Can I have an email for the confirmation?", "i dont use email, text me on 07700 900418", { email: null }],
  ["What email did you sign up with?", "one of my old uni ones, can't remember which", { signup_email: null }],
  [
    "What's the best number to reach you on?",
    "my cell, 415-555-0172, any time after 4",
    { phone: ["415-555-0172", "4155550172"] },
  ],
  [
    "Can the driver have a contact number?",
    "+44 7700 900265 and tell him to ring twice",
    { contact_number: ["+44 7700 900265", "+447700900265"] },
  ],
  ["What's your phone number?", "I'd prefer not to be called, thanks.", { phone_number: null }],

  ["What's your order number?", "ordered 3 mugs on the 12th, order is 7740291", { order_number: ["7740291"] }],
  ["Do you have the booking reference?", "yep hang on... QX7L2P", { booking_reference: ["QX7L2P"] }],
  [
    "Which ticket is this about?",
    "INC-20418. The other one, INC-20377, is already sorted.",
    { ticket_id: ["INC-20418"] },
  ],
  ["What is your employee ID?", "E40912, sorry typo, E40921", { employee_id: ["E40921"] }],
  [
    "Please give me the tracking number.",
    "label says TRK5583019274GB and it's been stuck for 6 days",
    { tracking_number: ["TRK5583019274GB"] },
  ],
  ["Which invoice are you querying?", "the one for $1,260, number INV-0893", { invoice_number: ["INV-0893", "0893"] }],
  ["What error code do you see?", "gets to 87% then dies with 0x80070005", { error_code: ["0x80070005"] }],
  ["What room are you in?", "We're in 614, up on the 6th floor", { room_number: ["614"] }],
  ["What's your username?", "i log in as pkowalczyk2", { username: ["pkowalczyk2"] }],
  ["Which promo code did you try?", "AUTUMN15, it was meant to take 15% off", { promo_code: ["AUTUMN15"] }],
  ["Which version of the app are you on?", "Updated from 4.1.9 to 4.2.3 this morning", { app_version: ["4.2.3"] }],
  ["What's the car's registration?", "its the grey skoda, KT19 WPD", { registration: ["KT19 WPD", "KT19WPD"] }],
  ["What are the last four digits of the card?", "visa ending 3086", { card_last_four: ["3086"] }],
  [
    "Could you tell me the order number?",
    "Don't have it. I paid 64.90 for it about 2 weeks ago",
    { order_number: null },
  ],
  [
    "What is the serial number on the router?",
    "where would i find that? its the AX1800 model",
    { serial_number: null },
  ],
  ["What's your policy number?", "The paperwork is at home, I'll send it after 6", { policy_number: null }],
  [
    "What's your membership number?",
    "I've been a member since 2011, surely you can look it up",
    { membership_number: null },
  ],
  ["What's the purchase order number?", "finance haven't raised one yet", { po_number: null }],

  [
    "What's your budget?",
    "We were quoted $9,000 elsewhere but can only spend $6,500",
    { budget: ["$6,500", "6,500", "6500", "$6500"] },
  ],
  ["How much were you charged?", "£42.80 when it should of been £24.80", { amount_charged: ["£42.80", "42.80"] }],
  [
    "What salary are you looking for?",
    "I'm on 58k now and I'd want 70k to move",
    { expected_salary: ["70k", "70000", "70,000"] },
  ],
  [
    "How much would you like to transfer?",
    "two hundred and fifty euros",
    { amount: ["two hundred and fifty euros", "two hundred and fifty", "250", "250 euros", "€250"] },
  ],
  ["How many people is the table for?", "six of us, it's my mum's 70th", { party_size: ["six", "6", "six of us"] }],
  ["How many licences do you need?", "40. actually make it 45, we have new starters coming", { licence_count: ["45"] }],
  ["How much does the parcel weigh?", "box is 40x30x20 and it weighs 7.5 kg", { weight: ["7.5 kg", "7.5", "7.5kg"] }],
  [
    "How many nights will you stay?",
    "just three nights, there's 2 of us",
    { nights: ["three", "3", "three nights", "3 nights", "just three nights"] },
  ],
  [
    "On a scale of 0 to 10, how bad is the pain now?",
    "Last night it was an 8, now it's a 5",
    { pain_score: ["5", "a 5"] },
  ],
  ["How old is your child?", "he turned nine in April", { child_age: ["nine", "9"] }],
  [
    "How many years of experience do you have with Java?",
    "11 yrs in java, 2 in kotlin",
    { java_experience: ["11", "11 yrs", "11 years"] },
  ],
  ["What dose are you taking?", "20mg, down from 40", { dose: ["20mg", "20 mg", "20"] }],
  [
    "What discount did you offer them?",
    "They pushed for 20% but I only offered 12%.",
    { discount_offered: ["12%", "12"] },
  ],
  ["What budget do you have in mind?", "What do people normally spend on something like this?", { budget: null }],
  ["How many guests are you expecting?", "wont know until the RSVPs are back on the 20th", { guest_count: null }],
  ["What's your annual household income?", "That's private.", { income: null }],
  [
    "How many story points is this one?",
    "Can't size it until we've seen the spec for ticket 312",
    { story_points: null },
  ],

  ["What day would you like to come in?", "cant do monday, thursday works", { appointment_day: ["thursday"] }],
  ["What's your date of birth?", "23/08/1987", { date_of_birth: ["23/08/1987"] }],
  [
    "When can you start?",
    "My notice ends on 28 February, so I can start on 3 March.",
    { start_date: ["3 March", "on 3 March", "March 3"] },
  ],
  [
    "What time shall I book?",
    "7pm... hmm no, 7:45pm is safer with the traffic",
    { time: ["7:45pm", "7:45", "7:45 pm", "19:45"] },
  ],
  [
    "When is the report due?",
    "Client wants it by next Friday",
    { deadline: ["next Friday", "by next Friday", "Friday"] },
  ],
  [
    "When did the symptoms begin?",
    "started two days ago after a run",
    { symptom_onset: ["two days ago", "2 days ago", "two days ago after a run"] },
  ],
  [
    "When should we collect the pallet?",
    "tomorow morning would be ideal",
    { pickup_time: ["tomorow morning", "tomorrow morning"] },
  ],
  [
    "How long should the meeting be?",
    "45 minutes is plenty, there are only 3 items",
    { duration: ["45 minutes", "45"] },
  ],
  [
    "When did you buy it?",
    "Bought it on June 9th and it broke on July 2nd",
    { purchase_date: ["June 9th", "on June 9th", "June 9"] },
  ],
  ["Which month do you want the payslip for?", "october pls, ive already got september", { month: ["october"] }],
  [
    "What date would you like to move the appointment to?",
    "Let me look at my shifts and come back to you",
    { new_date: null },
  ],
  ["When will you be back at work?", "I've been off since Tuesday and the doctor can't say yet", { return_date: null }],
  ["What time will you arrive?", "is there parking at the hotel?", { arrival_time: null }],
  ["What's the launch date?", "Well it's definitely not May 1 any more. No new date so far.", { launch_date: null }],

  [
    "Would you like a refund or a replacement?",
    "I don't want another one, just refund me",
    { resolution: ["refund", "refund me", "a refund"] },
  ],
  ["Which plan do you want: Starter, Team or Enterprise?", "Enterprise is overkill for us. Team.", { plan: ["Team"] }],
  ["What size do you need?", "the medium was tight so large please", { size: ["large"] }],
  [
    "Which colour would you like?",
    "ooh the forest green one",
    { colour: ["forest green", "the forest green one", "the forest green"] },
  ],
  ["Window or aisle?", "aisle pls, long legs", { seat_preference: ["aisle"] }],
  [
    "How would you like to pay?",
    "My card's expired so I'll do a bank transfer",
    { payment_method: ["bank transfer", "a bank transfer"] },
  ],
  ["Which browser is this happening in?", "works fine in chrome, only breaks in firefox", { browser: ["firefox"] }],
  ["Is the priority low, medium or high?", "Payroll runs tonight so I'd say high", { priority: ["high"] }],
  [
    "What type of leave is this?",
    "It'll be paternity leave, we're due in the spring!",
    { leave_type: ["paternity leave", "paternity"] },
  ],
  [
    "Which language do you need an interpreter for?",
    "My English is ok but my mother only speaks Tagalog",
    { interpreter_language: ["Tagalog"] },
  ],
  [
    "Which department are you joining?",
    "moving over from sales to customer success",
    { new_department: ["customer success"] },
  ],
  ["Standard or express shipping?", "whats the price difference", { shipping_method: null }],
  [
    "Monthly or annual billing?",
    "Still torn between monthly and annual, I'll ask my cofounder",
    { billing_cycle: null },
  ],
  ["Which operating system is the laptop running?", "no idea, IT set it up for me", { operating_system: null }],

  ["Have you restarted the device?", "yes, twice already", { restarted: ["yes"] }],
  ["Do you want to add travel insurance?", "No thanks, my bank covers that", { wants_insurance: ["no", "no thanks"] }],
  [
    "Is the item still in its original packaging?",
    "Yep, never even opened it",
    { in_original_packaging: ["yep", "yes"] },
  ],
  ["Have you been to this clinic before?", "nope first time", { visited_before: ["nope", "no"] }],
  ["Do you agree to the new terms?", "I haven't had a chance to read them, ask me later", { agrees_to_terms: null }],
  ["Is the laptop still under warranty?", "how can I tell?", { under_warranty: null }],

  ["Where are you travelling to?", "Flying out of Dublin to Marrakesh for a wedding", { destination: ["Marrakesh"] }],
  [
    "What's the delivery address?",
    "send it to 48 Alder Grove, Norwich and leave it in the porch",
    { delivery_address: ["48 Alder Grove, Norwich", "48 Alder Grove"] },
  ],
  ["What's your zip code?", "97214, just moved from 97035", { zip_code: ["97214"] }],
  ["Which office are you based in?", "I'm visiting Berlin this week but I'm based in Porto", { office: ["Porto"] }],
  ["Which country is the shipment going to?", "its going to new zealand", { destination_country: ["new zealand"] }],
  [
    "Which branch would you like to collect from?",
    "The Kingsway branch is closest to work",
    { branch: ["Kingsway", "Kingsway branch", "The Kingsway branch"] },
  ],
  [
    "Where should the taxi pick you up?",
    "outside Terminal 2, we've got 4 bags",
    { pickup_location: ["Terminal 2", "outside Terminal 2"] },
  ],
  [
    "Where will the offsite be held?",
    "Last year was Brighton. This year we haven't picked anywhere.",
    { offsite_location: null },
  ],
  ["What's your new address?", "sorry someones at the door brb", { new_address: null }],

  [
    "What is your job title?",
    "I've been a senior data analyst here for 3 years",
    { job_title: ["senior data analyst", "a senior data analyst"] },
  ],
  [
    "Why are you cancelling?",
    "Honestly it's just too expensive",
    {
      cancellation_reason: [
        "too expensive",
        "just too expensive",
        "it's just too expensive",
        "Honestly it's just too expensive",
      ],
    },
  ],
  [
    "Do you have any allergies we should note?",
    "Only penicillin. My sister's the one with the nut allergy.",
    { allergy: ["penicillin", "only penicillin"] },
  ],
  [
    "Which item are you returning?",
    "keeping the boots, sending back the rain jacket",
    { returned_item: ["rain jacket", "the rain jacket"] },
  ],
  [
    "What should the cake say?",
    'Could you write "Happy Retirement Lou" in blue icing',
    { cake_message: ["Happy Retirement Lou"] },
  ],
  ["What shall we call the project?", "let's go with Blue Heron for now", { project_name: ["Blue Heron"] }],
  [
    "Which medication needs a refill?",
    "im almost out of my levothyroxine",
    { medication: ["levothyroxine", "my levothyroxine"] },
  ],
  [
    "Which system do you need access to?",
    "I've already got Jira, it's Salesforce I'm missing",
    { system: ["Salesforce"] },
  ],
  ["What's the reason for your visit?", "I'd rather discuss that with the doctor directly", { visit_reason: null }],
  ["Which product are you asking about?", "are you open on sundays", { product: null }],

  [
    "Can I get your name and email?",
    "Yusuf Demirci, y.demirci@example.com",
    { name: ["Yusuf Demirci", "Yusuf"], email: ["y.demirci@example.com"] },
  ],
  [
    "What's your order number and the email you used?",
    "used bea.lam@example.org but i cant find the order number anywhere",
    { order_number: null, email: ["bea.lam@example.org"] },
  ],
  [
    "What day and time suit you?",
    "Wednesday at 10:15 would be great",
    { day: ["Wednesday"], time: ["10:15", "at 10:15"] },
  ],
  [
    "Where are you leaving from and going to?",
    "need to get to Lyon, starting from Geneva",
    { origin: ["Geneva"], destination: ["Lyon"] },
  ],
  [
    "What are your check-in and check-out dates?",
    "Arriving 14 August, not sure yet when we'll leave",
    { check_in: ["14 August", "August 14"], check_out: null },
  ],
  [
    "How many adults and how many children?",
    "3 kids and 2 adults",
    { adults: ["2", "2 adults"], children: ["3", "3 kids"] },
  ],
  [
    "What's the make and year of the car?",
    "It's a 2017 Subaru with 90,000 miles on it",
    { make: ["Subaru"], year: ["2017"] },
  ],
  [
    "Who's taking this and by when?",
    "Ingrid will do it, we haven't agreed a date",
    { assignee: ["Ingrid"], due_date: null },
  ],
  [
    "Please give your name and a callback number.",
    "this is Colm Feeney, I'm on 202-555-0139",
    { caller_name: ["Colm Feeney", "Colm"], callback_number: ["202-555-0139", "2025550139"] },
  ],
  [
    "Which product and how many?",
    "twelve of the oak shelves please",
    { product: ["oak shelves", "the oak shelves"], quantity: ["twelve", "12"] },
  ],
  [
    "What's your budget and when do you want to move in?",
    "1400 a month max. no idea on dates yet",
    { budget: ["1400", "1400 a month", "1400 a month max"], move_in_date: null },
  ],
  [
    "What's your account number and postcode?",
    "Hold on, I need to dig out a bill",
    { account_number: null, postcode: null },
  ],
  [
    "What was the expense amount and the vendor?",
    "$86.40 at Copperline Cafe, lunch for 4",
    { amount: ["$86.40", "86.40"], vendor: ["Copperline Cafe"] },
  ],
  [
    "What size and colour do you want?",
    "navy for sure. I'll have to measure him for the size",
    { size: null, colour: ["navy"] },
  ],
  [
    "Who is your insurer and what's your member ID?",
    "Northgate Health, ID is NH-5520871",
    { insurer: ["Northgate Health"], member_id: ["NH-5520871"] },
  ],
];
