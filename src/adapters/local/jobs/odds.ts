import type { Call, Completion } from "../call.js";
import type { Message } from "./prompt.js";

/** What a word that is not among the likeliest tokens counts as. */
const LEAST_PROBABILITY = 1e-6;

/** Asks for the model's own probabilities, which no grammar changes. */
export const WITH_PROBABILITIES = { logprobs: true, top_logprobs: 20 };

/** How likely the model was to begin with `word`. */
export function probabilityOf(word: string, { likeliest }: Completion): number {
  // A tokenizer may have the word only in pieces.
  const begins = (piece: string): boolean => piece === word || (piece.length > 2 && word.startsWith(piece));
  return likeliest
    .filter(({ token }) => begins(token.trim().toLowerCase()))
    .reduce((sum, { logprob }) => sum + Math.exp(logprob), LEAST_PROBABILITY);
}

/** The log-odds that the model's next word is yes, and not no. */
export async function oddsOfYes(messages: Message[], call: Call): Promise<number> {
  const completion = await call.complete({ messages, max_tokens: 1, ...WITH_PROBABILITIES });
  return Math.log(probabilityOf("yes", completion) / probabilityOf("no", completion));
}
