import type { Call } from "../call.js";
import type { Message } from "./prompt.js";

/** What a word that is not among the likeliest tokens counts as. */
const LEAST_PROBABILITY = 1e-6;

/** The log-odds that the model's next word is yes, and not no. */
export async function oddsOfYes(messages: Message[], call: Call): Promise<number> {
  const { likeliest } = await call.complete({ messages, max_tokens: 1, logprobs: true, top_logprobs: 20 });
  const probability = (word: string): number =>
    likeliest
      .filter(({ token }) => token.trim().toLowerCase() === word)
      .reduce((sum, { logprob }) => sum + Math.exp(logprob), LEAST_PROBABILITY);
  return Math.log(probability("yes") / probability("no"));
}
