/** Replies that speak only of the conversation itself. A small model takes them for answers to any open question. */

const PHRASES =
  /\b(?:(?:a|one|two|few) (?:sec|second|minute|min|moment|mo)s?|(?:i|we) will|may i|good (?:morning|afternoon|evening|day|question)|(?:this|that|next) one|(?:come|get) back|(?:hold|hang) on|(?:not|right|for) now|at (?:the moment|this time|present)|rather not|no (?:idea|clue|comment))\b/g;

const WORDS = new Set(
  [
    // Words that only hold a sentence together.
    "i me my myself we us you your it its that this those there here a an the to of for in on at about with and but or so if",
    "am is are was be do does did have has had can could would should shall let lets not no never just really quite",
    "m s d ll ve re t don doesn didn haven hasn won cannot what who why how anyone anybody any else much yet still first",
    // Greeting and hesitating.
    "hello hi hey bye thanks thank please sorry oh ah um uh hm hmm well ok okay lol haha brb idk dunno whatever",
    // Putting off, declining, and asking what was meant.
    "maybe perhaps later again wait give think thought thinking see check know sure remember decide decided mind",
    "say tell ask asking answer share discuss talk keep prefer rather private skip pass pardon repeat mean matter",
  ].flatMap((line) => line.split(" ")),
);

const FILLER =
  /\b(hello|hi|hey|thanks?|sorry|hm+|um+|lol|haha|brb|idk|dunno|whatever|pardon|wait|later|mind|not sure|ll pass)\b/;

export function isSmallTalk(reply: string): boolean {
  const text = reply.toLowerCase().trim();
  const rest = text.replace(PHRASES, " ");
  // A word or two may be the very answer: `private`, `US`, `me`, `the first`.
  if (text.split(" ").length <= 2 && !FILLER.test(text) && rest === text) return false;
  const words = rest.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.every((word) => WORDS.has(word));
}
