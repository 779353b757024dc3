/** What the scripted model says. It never repeats itself, since a room stops a team that goes in circles. */
const WORDS = (
  "flour oven lease permit supplier margin counter window sourdough pastry morning staff rota budget sign street " +
  "launch tasting delivery coffee recipe price butter shelf queue review weekend loan insurer kitchen the for and with"
).split(" ");

/** About 80 tokens: a short paragraph. */
export const REPLY_CHARACTERS = 320;

/** The manager speaks on even turns, and names each specialist by turns. */
export function replyTo(turn: number): string {
  let text = ["@Researcher please check", "I found", "@Writer please draft", "I drafted"][turn % 4] ?? "";
  for (let seed = turn + 1; text.length < REPLY_CHARACTERS; ) {
    seed = (seed * 48_271) % 2_147_483_647;
    text += ` ${WORDS[seed % WORDS.length]}`;
  }
  return `${text.slice(0, REPLY_CHARACTERS - 1)}.`;
}
