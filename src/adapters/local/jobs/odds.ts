/** What a model thinks shows in its probabilities far better than in what it writes. No grammar or bias changes them. */
import type { Call, Token } from "../call.js";
import { literal, oneOf } from "./grammar.js";
import type { Message } from "./prompt.js";

/** What a word that is not among the likeliest tokens counts as. */
export const LEAST_PROBABILITY = 1e-6;
/** A token that the model all but rules out may come with no figure. */
const LEAST_LOGPROB = -30;
/** In characters, since writing is slow. */
export const MOST_DICTATED = 60;
const BIAS_A_CHARACTER = 20;

export const WITH_PROBABILITIES = { logprobs: true, top_logprobs: 20 };

/** How likely the model was to begin `word` where it wrote `token`. */
export function probabilityOf(word: string, token: Token | undefined): number {
  // A tokenizer may have the word only in pieces.
  const begins = (piece: string): boolean => piece === word || (piece.length > 2 && word.startsWith(piece));
  return (token?.top_logprobs ?? [])
    .filter((other) => begins(other.token.trim().toLowerCase()))
    .reduce((sum, { logprob }) => sum + Math.exp(logprob), LEAST_PROBABILITY);
}

/** The log-odds of yes against no, in the place of `token`. */
function oddsAt(token: Token | undefined): number {
  return Math.log(probabilityOf("yes", token) / probabilityOf("no", token));
}

/** The log-odds that the model's next word is yes, and not no. */
export async function oddsOfYes(messages: Message[], call: Call): Promise<number> {
  const { tokens } = await call.complete({ messages, max_tokens: 1, ...WITH_PROBABILITIES });
  return oddsAt(tokens[0]);
}

/** The log-probability that the model goes on with `text`, or with the start of a long one. */
export async function likelihoodOf(
  text: string,
  messages: Message[],
  call: Call,
  mostCharacters: number = MOST_DICTATED,
): Promise<number> {
  const start = [...text].slice(0, mostCharacters).join("");
  const words = (start === text ? text : start.replace(/ \S*$/, "")).split(" ");
  return sum(logprobsIn(await dictate(words, "", messages, call), words));
}

/**
 * For a question whose last `words` are yet to be written, and then `cue`: the mean log-probability of their tokens,
 * and the log-odds that the answer is yes.
 */
export async function likelihoodAndOdds(
  words: string[],
  cue: string,
  messages: Message[],
  call: Call,
): Promise<{ likelihood?: number; odds: number }> {
  const tokens = await dictate(words, `${literal(cue)} ${oneOf([" Yes", " No"])}`, messages, call);
  const answer = tokens.findLast(({ token }) => token.startsWith(" "));
  const logprobs = logprobsIn(tokens, words);
  return { likelihood: logprobs.length > 0 ? sum(logprobs) / logprobs.length : undefined, odds: oddsAt(answer) };
}

const spacedOut = (words: string[]): string => words.map((word) => ` ${word}`).join("");

/** Before a digit or a rare letter, a space is a token by itself. A bias on that would part every word from its space. */
const takesItsSpace = (word: string): boolean => /^(?!\d)[!-~“‘]/.test(word);

/** llama.cpp gives probabilities only for what the model writes, so a grammar makes it write the words. */
async function dictate(words: string[], thenGrammar: string, messages: Message[], call: Call): Promise<Token[]> {
  const text = spacedOut(words);
  const { tokens } = await call.complete({
    messages,
    grammar: `root ::= ${literal(text)} ${thenGrammar}`,
    // Left alone, it would spell a word that it finds unlikely in likelier scraps, whose figures mean nothing.
    logit_bias: [...new Set(words.filter(takesItsSpace))].map((word) => [` ${word}`, BIAS_A_CHARACTER * word.length]),
    max_tokens: 10 + 3 * text.length,
    ...WITH_PROBABILITIES,
  });
  return tokens;
}

function logprobsIn(tokens: Token[], words: string[]): number[] {
  return tokensIn(spacedOut(words), tokens).map(({ logprob }) => Math.max(logprob ?? LEAST_LOGPROB, LEAST_LOGPROB));
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The first tokens, as far as they spell `text`. */
function tokensIn(text: string, tokens: Token[]): Token[] {
  let left = text.length;
  return tokens.filter(({ token }) => {
    const isInside = left > 0;
    left -= token.length;
    return isInside;
  });
}
