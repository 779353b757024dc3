/** A reply that ran into the token limit is continued. If that cannot make it whole, the call fails. */

import { ModelError } from "../errors.js";
import type { CallOptions, ChatMessage, ChatReply, ChatRequest, Model } from "../ports/model.js";
import { beginsPlainCall } from "./plain-tools.js";

const MAX_CONTINUATIONS = 2;
/** Where words have no spaces between them, this many characters stand for the last one. */
const LAST_WORD = /\S{1,20}$/u;

export function cutShort(retryable: boolean): ModelError {
  const message = "The model's reply was cut short by its token limit. Raise the limit, or use another model.";
  return new ModelError("bad-reply", message, { retryable, retryAfterMs: 0 });
}

/** JSON and tool calls cannot be taken up in the middle, but a fresh try may come out shorter. */
export async function continued(
  chat: Model["chat"],
  request: ChatRequest,
  cut: ChatReply,
  { signal, onDelta }: CallOptions,
): Promise<ChatReply> {
  if (request.schema || request.maxTokens || cut.text.trim() === "") throw cutShort(true);
  let { text } = cut;
  for (let round = 0; round < MAX_CONTINUATIONS; round++) {
    if (beginsPlainCall(text)) throw cutShort(true);
    // Having the last word repeated shows where the parts join, even when the cut fell inside it.
    const word = LAST_WORD.exec(text.slice(-200).trimEnd())?.[0] ?? "";
    const messages: ChatMessage[] = [
      ...request.messages,
      { role: "assistant", content: text },
      {
        role: "user",
        content: `[Instructions for you]\nYou were cut off. Write only the rest, beginning with: ${word}`,
      },
    ];
    const next = await chat({ ...request, messages }, { signal });
    const rest = restOf(text, word, next.text.trimStart());
    if (rest.trim() === "" && !next.toolCalls?.length) break;
    text += rest;
    onDelta?.(rest);
    if (!next.truncated) return { ...next, text };
  }
  throw cutShort(false);
}

/** What `more` adds to `text`. It may repeat the last word, any more of the end, or nothing. */
function restOf(text: string, word: string, more: string): string {
  const said = text.trimEnd();
  const starts = [...said.matchAll(/\S+/g)].map(({ index }) => index);
  const repeated = [...starts, said.length - word.length].find((start) => more.startsWith(said.slice(start)));
  const rest = repeated === undefined ? more.replace(/^(?=[\p{L}\p{N}])/u, " ") : more.slice(said.length - repeated);
  return said === text ? rest : rest.trimStart();
}
