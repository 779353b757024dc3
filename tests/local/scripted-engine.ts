/** The small-model jobs on a scripted server: these tests are about what the jobs make of a model's output. */
import { localModel } from "playbook-rooms/local";
import { onTestFinished } from "vitest";
import { chunk, DONE, startModelServer } from "../support/model-server.js";

const ADAPTERS = [
  { id: 0, path: "/models/pirate.gguf" },
  { id: 1, path: "/models/reading-adapter.gguf" },
];

export async function scripted(replies, { hasAdapter = true } = {}) {
  const server = await startModelServer(replies, { adapters: ADAPTERS.slice(0, hasAdapter ? 2 : 1) });
  onTestFinished(() => server.close());
  return { model: localModel({ server: server.baseURL }), requests: server.requests };
}

/** The unfinished item that follows a prompt's worked examples. */
export const lastItem = ({ body }) => body.messages.at(-1).content.split("\n\n").at(-1);

/** A reply of one token, with the probability of each that the model could have written. */
export function likely(probabilities) {
  const top_probs = Object.entries(probabilities).map(([token, prob]) => ({ token, prob }));
  const [first] = top_probs;
  const choice = { index: 0, delta: { content: first.token }, logprobs: { content: [{ ...first, top_probs }] } };
  return { events: [{ choices: [choice] }, chunk({}, "stop"), DONE] };
}

export function yesOrNo(logOdds) {
  const odds = Math.exp(logOdds);
  return likely({ " Yes": odds / (1 + odds), " No": 1 / (1 + odds) });
}

/** A model whose log-odds of yes are a function of the evidence and the question. */
export const judging = (logOdds) => (request) => yesOrNo(logOdds(lastItem(request)));
