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
];
