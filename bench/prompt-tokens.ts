import { getEncoding } from "js-tiktoken";
import { type Model, openRoom, parse } from "playbook-rooms";

export const TOKEN_TARGETS = { call: 290, total: 750 };

/** What OpenAI's chat format adds to each message, and to a request. */
const TOKENS_A_MESSAGE = 4;
const TOKENS_A_REQUEST = 3;
const REPLY = "Hello, and a very warm welcome to you! It is a real pleasure to have you here with us today.";

/** The input tokens of each call that a playbook makes, in `o200k_base`. A scripted model gives every reply. */
export async function promptTokens(source: Uint8Array): Promise<number[]> {
  const encoding = getEncoding("o200k_base");
  const count = (text: string): number => encoding.encode(text).length;
  const calls: number[] = [];
  const model: Model = {
    async chat({ messages, tools, schema }) {
      const extras = [tools, schema].flatMap((extra) => (extra ? count(JSON.stringify(extra)) : []));
      const parts = [TOKENS_A_REQUEST, ...extras, ...messages.map(({ content }) => count(content) + TOKENS_A_MESSAGE)];
      calls.push(parts.reduce((sum, tokens) => sum + tokens));
      return { text: REPLY };
    },
  };
  const room = await openRoom({ program: parse(source).program, model });
  await room.start();
  await room.settled();
  const { status } = room.state;
  await room.close();
  if (status !== "ended" && status !== "idle") throw new Error(`The playbook did not run to its end: it is ${status}.`);
  return calls;
}
