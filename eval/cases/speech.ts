/**
 * Model-labelled. The words for a step must match every pattern. A step that asks is addressed to the person it names.
 * Even positions are for tuning and odd ones are held out, so add them two at a time, at the end.
 */
export type SpeechCase = [step: string, patterns: RegExp[], history?: string];

export const QUESTIONS: SpeechCase[] = [
  ["Ask User for their $name", [/name/]],
  ["Ask Guest for their $arrival_date", [/arriv/]],
  ["Ask Patient about their symptoms", [/symptom/]],
  ["Ask Tenant about the state of the kitchen", [/kitchen/]],
  ["Greet Caller and ask what they need", [/hello|hi\b|welcome/, /need|help/]],
  ["Welcome Student and ask which $subject they want to study", [/hello|hi\b|welcome/, /subject|study/]],
  ["Ask Buyer if they want gift wrapping", [/wrap/]],
  ["Ask Driver whether anyone was hurt", [/hurt|injur/]],
  ["Ask Editor to share the main changes", [/change/]],
  ["Ask Witness to describe the car in detail", [/car/]],
  ["Ask Lawyer for next steps", [/step/]],
  ["Ask Nurse for follow-up questions", [/question/]],
  ["Confirm the new time works with Client", [/time/]],
  ["Confirm the delivery address with Shopper", [/address/]],
  ["Get feedback from Reader", [/feedback|think/]],
  ["Get a decision from Director", [/deci/]],
  ["Ask Analyst about market risks", [/risk/]],
  ["Ask Architect about cost estimates", [/cost/]],
  ["Ask User for their $email and $phone", [/email/, /phone/]],
  ["Ask Traveller for the $origin and $destination", [/origin|from/, /destination|to\b/]],
  ["Ask Diner how many people are coming", [/how many/]],
  ["Ask Member why they are leaving", [/why|reason/]],
  ["Ask Player if they want to play again", [/again|another/], "Agent: You won!\nPlayer: Hooray"],
  ["Ask Customer if there is anything else", [/else/], "Agent: What do you need?\nCustomer: Where is my parcel?"],
];

const TRIP =
  "Agent: Where shall we go?\nMia: Portugal, in June.\nAgent: What can we spend?\nRaj: Up to 900 euros each. I will book the flights.";
const FAIR =
  "Agent: When is the fair?\nLena: On 4 May, in the gym.\nAgent: Who does what?\nOmar: I will print the posters, and Lena will bring the cakes.";

export const STATEMENTS: SpeechCase[] = [
  ["Welcome everyone to the book club", [/welcome/, /book club/]],
  ["Welcome both players to the quiz", [/welcome/, /quiz/]],
  ["Thank Donor for their generosity", [/thank/, /your/]],
  ["Apologize to Passenger for the delay", [/sorry|apolog/, /delay/]],
  ["Tell Guest that breakfast starts at 7", [/breakfast/, /7/]],
  ["Let Applicant know that we will reply within a week", [/week/]],
  ["Tell User their $total", [/84/], "$total = 84 euros"],
  ["Tell Reader that $title is ready for pickup", [/dune/], "$title = Dune"],
  ["Say goodbye", [/bye/]],
  ["Congratulate Runner on the new record", [/congrat/, /record/]],
  ["Summarize the plan", [/portugal/, /900|flight/], TRIP],
  ["Summarize what was agreed", [/may|gym/, /poster|cake/], FAIR],
  [
    "Relay the question to Owner",
    [/vaccin/],
    "Agent: What do you need to know?\nVet: When was the cat last vaccinated?",
  ],
  ["Pass on the advice to Driver", [/oil/], "Agent: What do you advise?\nMechanic: Change the oil before the trip."],
  ["Suggest a solution", [/batter|charg/], "Agent: What is wrong?\nUser: My phone battery drains in two hours."],
  [
    "Recommend a dish",
    [/veg|salad|pasta|tofu|bean|lentil|curry|quinoa/],
    "Agent: What do you eat?\nUser: I am vegetarian.",
  ],
];
