/** Asking: find the words, wait for each person asked, take the named values, and ask again for those missing. */
import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import { hasChildren, type Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { asText, isObject, type Json, type JsonObject } from "../json.js";
import { type Audience, addresseesOf } from "./audience.js";
import { messageIdOf, post, reaches } from "./messages.js";
import { openQuestion, pickedOption, type QuestionDetails } from "./questions.js";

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
      values?: JsonObject;
    };
  }
}

export type Answers = { reply: string; values: JsonObject };

export function resultOfInquiry(result: Json): Answers {
  return result as Answers;
}

export const inquiries: Feature = {
  work: {
    inquiry: {
      advance: ask,
      receive(decision, inquiry, child, result): void {
        if (child.kind === "write") put(decision, inquiry, asText(result), messageIdOf(child));
        else if (child.kind === "question") takeReply(decision, inquiry, asText(result));
        else if (isObject(result)) takeValues(decision, inquiry, result);
      },
    },
  },
};

function ask(decision: Decision, inquiry: Work<"inquiry">): void {
  const { agent, audience, instruction, words, asks = 0 } = inquiry;
  if (asks >= MAX_ASKS) {
    decision.update(inquiry, { asks: 1 });
    const wanted = missingFrom(inquiry).join(", ");
    throw new RoomError("stuck", `${agent} asked ${MAX_ASKS} times and still has no ${wanted}. Resume to ask again.`);
  }
  if (inquiry.details.silent && asks === 0) {
    listen(decision, inquiry);
  } else if (words !== undefined) {
    put(decision, inquiry, words);
  } else {
    const missing = asks > 0 ? missingFrom(inquiry) : undefined;
    decision.begin("write", { agent, purpose: "ask", instruction, audience, missing }, inquiry);
  }
}

function put(decision: Decision, inquiry: Work<"inquiry">, text: string, id?: string): void {
  const message = post(decision, inquiry.agent, inquiry.audience, text, { id });
  decision.update(inquiry, { asks: (inquiry.asks ?? 0) + 1, messageId: message.id, replies: null });
  for (const name of addresseesOf(decision.state, inquiry.agent, inquiry.audience)) {
    openQuestion(decision, inquiry, message, name, { ...inquiry.details, silent: undefined });
  }
}

/** Waits without a new word: what the agent said last stands as the question. */
function listen(decision: Decision, inquiry: Work<"inquiry">): void {
  const { agent: from, audience, details } = inquiry;
  decision.update(inquiry, { asks: 1 });
  for (const to of addresseesOf(decision.state, from, audience)) {
    const last = decision.state.messages.findLast((message) => message.from === from && reaches(message, to));
    decision.begin("question", { from, to, messageId: last?.id, meeting: audience.meeting, ...details }, inquiry);
  }
}

function takeReply(decision: Decision, inquiry: Work<"inquiry">, text: string): void {
  const picked = pickedOption(inquiry.details.options ?? [], text);
  const replies = [...(inquiry.replies ?? []), picked ?? text];
  const reply = replies.join("\n");
  const names = missingFrom(inquiry);
  const [name, ...others] = names;
  if (hasChildren(decision.state, inquiry)) {
    decision.update(inquiry, { replies });
  } else if (name === undefined) {
    decision.finish(inquiry, { reply, values: {} });
  } else if (picked !== undefined && others.length === 0) {
    decision.finish(inquiry, { reply, values: { ...inquiry.values, [name]: picked } });
  } else {
    decision.update(inquiry, { replies });
    const question = decision.state.messageById.get(inquiry.messageId ?? "")?.text ?? inquiry.instruction;
    decision.begin("extract", { agent: inquiry.agent, question, reply, names }, inquiry);
  }
}

function takeValues(decision: Decision, inquiry: Work<"inquiry">, found: JsonObject): void {
  const values = { ...inquiry.values, ...found };
  decision.update(inquiry, { values });
  if (missingFrom(inquiry).length === 0) decision.finish(inquiry, { reply: inquiry.replies?.join("\n") ?? "", values });
}

function missingFrom(inquiry: Work<"inquiry">): string[] {
  return inquiry.names.filter((name) => !Object.hasOwn(inquiry.values ?? {}, name));
}
