/** Asking: find the words, wait for each person asked, take the named values, and ask again for those missing. */
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import { hasChildren, type Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { asText, isObject, type Json, type JsonObject } from "../json.js";
import { type Audience, addresseesOf } from "./audience.js";
import { tookAside } from "./meetings.js";
import { messageIdOf, post, reaches, SYSTEM } from "./messages.js";
import { openQuestion, pickedOption, type Question, type QuestionDetails } from "./questions.js";

const MAX_ASKS = 5;

declare module "../engine/work.js" {
  interface Works {
    /** Its result is an `Answers`. */
    inquiry: {
      agent: string;
      audience: Audience;
      instruction: string;
      /** The exact words, when no model is to find them. */
      words?: string;
      /** The names of the values wanted. */
      names: string[];
      details: QuestionDetails;
      asks?: number;
      /** The last question as it was put, and the replies to it so far. */
      messageId?: string;
      replies?: string[];
      by?: string;
      values?: JsonObject;
    };
  }
}

/** A value is null when its question lapsed with no default. `by` is who answered last, if anyone did. */
export type Answers = { reply: string; values: JsonObject; by: string | null };

export function resultOfInquiry(result: Json): Answers {
  return result as Answers;
}

export const inquiries: Feature = {
  work: {
    inquiry: {
      advance: ask,
      receive(decision, inquiry, child, result): void {
        if (child.kind === "write") put(decision, inquiry, asText(result), messageIdOf(child));
        else if (child.kind === "question") takeAnswer(decision, inquiry, child, result);
        else if (child.kind === "choose") takeChoice(decision, inquiry, result);
        else if (isObject(result)) takeValues(decision, inquiry, result);
      },
    },
  },
};

function ask(decision: Decision, inquiry: Work<"inquiry">): void {
  const { agent, audience, instruction, words, asks = 0 } = inquiry;
  if (asks >= MAX_ASKS) {
    decision.update(inquiry, { asks: 1 });
    const wanted = missingFrom(inquiry).join(", ") || "choice among the options";
    throw new RoomError("stuck", `${agent} asked ${MAX_ASKS} times and still has no ${wanted}. Resume to ask again.`);
  }
  if (addresseesOf(decision.state, agent, audience).length === 0) {
    throw new RoomError("stuck", `${agent} has nobody to ask. Have someone join, then resume.`);
  }
  if (inquiry.details.silent && asks === 0) {
    awaitSilently(decision, inquiry);
  } else if (words !== undefined) {
    put(decision, inquiry, words);
  } else {
    const choice = inquiry.details.options && [`one of: ${inquiry.details.options.join(", ")}`];
    const missing = asks > 0 ? (choice ?? missingFrom(inquiry)) : undefined;
    decision.begin("write", { agent, purpose: "ask", instruction, audience, missing }, inquiry);
  }
}

function put(decision: Decision, inquiry: Work<"inquiry">, text: string, id?: string): void {
  const message = post(decision, inquiry.agent, inquiry.audience, text, { id });
  decision.update(inquiry, { asks: (inquiry.asks ?? 0) + 1, messageId: message.id, replies: null, by: null });
  const asked = addresseesOf(decision.state, inquiry.agent, inquiry.audience);
  const details = { ...inquiry.details, silent: undefined, shared: asked.length > 1 || undefined };
  for (const name of asked) openQuestion(decision, inquiry, message, name, details);
}

/** Waits without a new word: what the agent said last stands as the question. */
function awaitSilently(decision: Decision, inquiry: Work<"inquiry">): void {
  const { agent: from, audience } = inquiry;
  const asked = addresseesOf(decision.state, from, audience);
  const details = { ...inquiry.details, shared: asked.length > 1 || undefined };
  decision.update(inquiry, { asks: 1 });
  for (const to of asked) {
    const last = decision.state.messages.findLast((message) => message.from === from && reaches(message, to));
    const meeting = tookAside(decision.state, audience.meeting, from, to) ? undefined : audience.meeting;
    openQuestion(decision, inquiry, { from, id: last?.id, meeting }, to, details);
  }
}

function takeAnswer(decision: Decision, inquiry: Work<"inquiry">, question: Question, result: Json): void {
  const { state } = decision;
  const { agent, details } = inquiry;
  const picked = pickedOption(details.options ?? [], asText(result));
  if (!question.lapsed) {
    decision.update(inquiry, { replies: [...(inquiry.replies ?? []), picked ?? asText(result)], by: question.to });
    if (!question.shared) follow(decision, inquiry, question);
  }
  if (hasChildren(state, inquiry)) return;

  const reply = inquiry.replies?.join("\n");
  const names = missingFrom(inquiry);
  const asked = state.messageById.get(inquiry.messageId ?? "")?.text ?? inquiry.instruction;
  if (reply === undefined) {
    conclude(decision, inquiry, asText(result), result);
  } else if (details.options?.length && !question.shared && names.length <= 1) {
    if (picked !== undefined) conclude(decision, inquiry, picked, picked);
    // Words that are no option: a model says which they mean, and without one the question is simply put again.
    else if (decision.bindings.model && agent !== SYSTEM) {
      const options = details.options.map((name) => ({ name, description: "" }));
      const task = `You asked: ${asked}\nThe reply: ${JSON.stringify(reply)}\nWhich option does the reply choose?`;
      decision.begin("choose", { agent, question: task, options }, inquiry);
    }
  } else if (names.length === 0) {
    conclude(decision, inquiry, reply);
  } else {
    decision.begin("extract", { agent, question: asked, reply, names }, inquiry);
  }
}

/** Once someone else has answered in the first person's place, it is they who are asked again. */
function follow(decision: Decision, inquiry: Work<"inquiry">, { from, to, meeting }: Question): void {
  if (addresseesOf(decision.state, from, inquiry.audience).includes(to)) return;
  const { within: _, fallback: __, ...details } = inquiry.details;
  decision.update(inquiry, { audience: meeting ? { meeting, addressees: [to] } : { to: [to] }, details });
}

function takeChoice(decision: Decision, inquiry: Work<"inquiry">, choice: Json): void {
  if (typeof choice === "string") conclude(decision, inquiry, choice, choice);
}

function takeValues(decision: Decision, inquiry: Work<"inquiry">, found: JsonObject): void {
  decision.update(inquiry, { values: { ...inquiry.values, ...found } });
  if (missingFrom(inquiry).length === 0) conclude(decision, inquiry, inquiry.replies?.join("\n") ?? "");
}

/** `rest` stands for every value that is still missing. */
function conclude(decision: Decision, inquiry: Work<"inquiry">, reply: string, rest: Json = null): void {
  const values = { ...inquiry.values, ...Object.fromEntries(missingFrom(inquiry).map((name) => [name, rest])) };
  decision.finish(inquiry, { reply, values, by: inquiry.by ?? null } satisfies Answers);
}

function missingFrom(inquiry: Work<"inquiry">): string[] {
  return inquiry.names.filter((name) => !Object.hasOwn(inquiry.values ?? {}, name));
}
