/** Puts the questions to the model. What it thinks shows in its probabilities far better than in what it writes. */
import type { Call, Candidate } from "../call.js";
import { oneOf } from "./grammar.js";
import {
  claimQuestion,
  INTENT_QUESTION,
  INTENTS,
  type Intent,
  NONE,
  readingPrompt,
  valueQuestion,
} from "./questions.js";

/** In log-odds. From nine to one, the room acts without asking. */
export const SURE = Math.log(9);
/** What a word that is not among the likeliest tokens counts as. */
const LEAST_PROBABILITY = 1e-4;
/** Enough for an IBAN, at a token a digit. Writing is slow, so a value that goes on for longer is the rest of the reply. */
const MOST_COPIED_TOKENS = 48;
/**
 * wllama crashes on reporting a token that is the tail of a character. Such tokens come in the middle of a word, and among
 * the very unlikely. So probabilities are asked for only where a word begins, and after those have been cut off.
 */
const WITH_PROBABILITIES = {
  logprobs: true,
  top_logprobs: 20,
  post_sampling_probs: true,
  samplers: ["min_p"],
  min_p: LEAST_PROBABILITY,
  seed: 0,
};

function shareOf(candidates: Candidate[], counts: (token: string) => boolean): number {
  return candidates.reduce((sum, { token, prob }) => sum + (counts(token) ? prob : 0), LEAST_PROBABILITY);
}

/** How likely the model was to begin `word`. A tokenizer may have it only in pieces. */
function probabilityOf(word: string, candidates: Candidate[]): number {
  const begins = (piece: string): boolean => piece === word || (piece.length > 2 && word.startsWith(piece));
  return shareOf(candidates, (token) => begins(token.trim().toLowerCase()));
}

const oddsOf = (probability: number): number => Math.log(probability / Math.max(1 - probability, LEAST_PROBABILITY));

/** A job comes back to a value with lower demands when it has found none, and each question keeps a person waiting. */
const answered = new WeakMap<Call, Map<string, Candidate[]>>();

async function nextTokens(evidence: string, question: string, call: Call): Promise<Candidate[]> {
  const item = `${evidence}\n${question}`;
  const known = answered.get(call) ?? new Map<string, Candidate[]>();
  const candidates =
    known.get(item) ??
    (await call.complete({ ...readingPrompt(item), max_tokens: 1, ...WITH_PROBABILITIES })).candidates;
  answered.set(call, known.set(item, candidates));
  return candidates;
}

/** The log-odds of yes against no. */
export async function oddsOfClaim(evidence: string, claim: string, call: Call): Promise<number> {
  const next = await nextTokens(evidence, claimQuestion(claim), call);
  return Math.log(probabilityOf("yes", next) / probabilityOf("no", next));
}

/** What someone is doing with the last line, and by what log-odds that leads the next likeliest. */
export async function intentOf(evidence: string, call: Call): Promise<{ intent: Intent; lead: number }> {
  const next = await nextTokens(evidence, INTENT_QUESTION, call);
  const scoreOf = (intent: Intent): number => Math.log(probabilityOf(intent, next));
  const [intent = "answering", second = intent] = INTENTS.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return { intent, lead: scoreOf(intent) - scoreOf(second) };
}

export interface ValueQuery {
  evidence: string;
  label: string;
  /** The log-odds of being there that the value needs. With less, no time is spent on writing it. */
  least?: number;
}

export interface Picked {
  words: string;
  /** The log-odds that the last line gives such a value at all. */
  presence: number;
}

export interface Copied extends Picked {
  /** The log-odds that it begins and ends where these words do. */
  exactness: number;
  isCut: boolean;
}

/** How the value could begin, unless it is too unlikely to be there. */
async function opening(
  { evidence, label, least = 0 }: ValueQuery,
  call: Call,
): Promise<{ tokens: Candidate[]; presence: number } | undefined> {
  const tokens = await nextTokens(evidence, valueQuestion(label), call);
  const presence = -oddsOf(probabilityOf(NONE, tokens));
  return presence < least ? undefined : { tokens, presence };
}

function written({ evidence, label }: ValueQuery, grammar: string, call: Call): ReturnType<Call["complete"]> {
  const prompt = readingPrompt(`${evidence}\n${valueQuestion(label)}`);
  return call.complete({ ...prompt, grammar, max_tokens: MOST_COPIED_TOKENS });
}

/** Which of `texts` the last line gives as the value. */
export async function pick(query: ValueQuery, texts: string[], call: Call): Promise<Picked | undefined> {
  const { presence } = (await opening(query, call)) ?? {};
  if (presence === undefined) return undefined;
  const [only, second] = texts;
  if (only !== undefined && second === undefined) return { words: only, presence };
  const { text } = await written(query, String.raw`root ::= " " ${oneOf(texts)} "\n"`, call);
  return { words: text.trim(), presence };
}

/** A value from the last line, in the words that `grammar` allows. */
export async function copy(query: ValueQuery, grammar: string, call: Call): Promise<Copied | undefined> {
  const start = await opening(query, call);
  if (!start) return undefined;
  const { text, truncated = false } = await written(query, grammar, call);
  const words = text.trim();
  // The space before a digit or a rare letter is a token of its own.
  const opens = (token: string): boolean =>
    ` ${words}`.startsWith(token) && (token.length > 1 || !/^[a-z]/i.test(words));
  const endings = truncated
    ? undefined
    : await nextTokens(query.evidence, `${valueQuestion(query.label)} ${words}`, call);
  const end = endings ? shareOf(endings, (token) => token.startsWith("\n")) : 1;
  return { words, presence: start.presence, exactness: oddsOf(shareOf(start.tokens, opens) * end), isCut: truncated };
}
