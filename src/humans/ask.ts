/** A question that the application asks. It is an inquiry like a step's, put by the room itself. */
import { resultOfInquiry } from "../core/conversation/inquiry.js";
import { SYSTEM } from "../core/conversation/messages.js";
import { checkText } from "../core/conversation/send.js";
import type { Decision } from "../core/engine/decision.js";
import type { Feature } from "../core/engine/feature.js";
import type { Handle } from "../core/engine/handle.js";
import type { State } from "../core/engine/journal.js";
import { invalidOption, RoomError } from "../core/errors.js";
import { resolveAgent } from "../core/names.js";
import { hasEnded, humansOf, once } from "../core/session.js";
import type { Answer, AskOptions } from "./api.js";

declare module "../core/engine/work.js" {
  interface Works {
    request: object;
  }
}

declare module "../core/engine/journal.js" {
  interface Events {
    "request.answered": { id: string } & Answer;
  }
  interface State {
    answers: Map<string, Answer>;
  }
}

export const appQuestions: Feature = {
  initial: (): Partial<State> => ({ answers: new Map() }),
  apply: {
    "request.answered"(state, { id, text, from }): void {
      state.answers.set(id, { text, from });
    },
  },
  work: {
    request: {
      receive(decision, request, _inquiry, result): void {
        const { reply, by } = resultOfInquiry(result);
        decision.emit({ type: "request.answered", id: request.id, text: reply || null, from: by });
        decision.finish(request);
      },
      // The application's question is no reason to stop the room: it simply gets no answer.
      rescue(decision, request): boolean {
        decision.cancel(request);
        return true;
      },
    },
  },
};

export async function ask(handle: Handle, who: string, question: string, options: AskOptions = {}): Promise<Answer> {
  const key = options.id === undefined ? undefined : `ask:${options.id}`;
  const id = await handle.submit((decision) => once(decision, key, () => begin(decision, who, question, options)));
  const { state } = handle.session.runner;
  return new Promise((resolve, reject) => {
    const check = (): void => {
      const open = state.work.has(id);
      if (open && !handle.closed.aborted) return;
      off();
      handle.closed.removeEventListener("abort", check);
      if (open) reject(new RoomError("closed", "The room closed first. Open it, and ask again with the same id."));
      else resolve(state.answers.get(id) ?? { text: null, from: null });
    };
    const off = handle.on("change", check);
    handle.closed.addEventListener("abort", check);
    check();
  });
}

function begin(decision: Decision, who: string, words: string, given: AskOptions): string {
  const { options, within, remindAfter } = given;
  const named = (name: string): string => resolveAgent(humansOf(decision.state), String(name)).name;
  checkText(words);
  if (hasEnded(decision.state)) throw new RoomError("ended", "The program has ended, so nobody can be asked.");
  if ([within, remindAfter].some((seconds = 1) => !(Number.isFinite(seconds) && seconds > 0))) {
    throw invalidOption("`within` and `remindAfter` must be numbers of seconds above zero.");
  }
  if (options && !(Array.isArray(options) && options.every((option) => typeof option === "string" && option !== ""))) {
    throw invalidOption("`options` must be a list of texts.");
  }
  const { to, answer }: { to?: string; answer?: string } = given.fallback ?? {};
  const fallback = to !== undefined ? { to: named(to) } : typeof answer === "string" ? { answer } : undefined;
  if (given.fallback && !fallback) throw invalidOption("`fallback` must be { to: name } or { answer: text }.");

  const audience = { to: [named(who)] };
  const details = { options, within, remindAfter, fallback };
  const request = decision.begin("request", {});
  decision.begin("inquiry", { agent: SYSTEM, audience, instruction: "", words, names: [], details }, request);
  return request.id;
}
