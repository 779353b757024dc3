/**
 * Tools for a model or server that has no tool calling: a call is a fenced block of our own form. Other ways of
 * narrating a call, such as `Action: refund`, stay words and run nothing.
 */
import { asText, isObject } from "../json.js";
import type { ChatMessage, ChatReply, Round, ToolCall, ToolSpec } from "../ports/model.js";

const OPENING = "```tool";
/** The name in the prompt's example, which a weak model may copy out. */
const EXAMPLE = "tool_name";
/** Any other fence is matched too, so that an example inside one is passed over. */
const BLOCK =
  /^ {0,3}```tool[ \t]+([\w-]+)\s*((?:"(?:[^"\\]|\\[\s\S])*"|[^"`])*|[\s\S]*?)(?:```|(?![\s\S]))|^ {0,3}(`{3,}|~{3,})[\s\S]*?^ {0,3}\3/gm;

export function plainToolRules(tools: readonly ToolSpec[], alsoNative: boolean): string {
  const opening = alsoNative ? "Only if you cannot call functions, use" : "Use";
  const lines = tools.map((tool) => `- ${signature(tool)}${alsoNative ? "" : `: ${tool.description}`}`);
  const form = `${OPENING} ${EXAMPLE}\n{"parameter": "value"}\n\`\`\``;
  return [`${opening} a tool by writing this block, and wait for its result:`, form, "Tools:", ...lines].join("\n");
}

function signature({ name, parameters: { properties, required } }: ToolSpec): string {
  const parameters = Object.entries(isObject(properties) ? properties : {}).map(([key, schema]) => {
    const { enum: values, type } = isObject(schema) ? schema : {};
    const kind = Array.isArray(values) ? values.map(asText).join("|") : type === "string" ? "" : asText(type);
    return `${key}${Array.isArray(required) && required.includes(key) ? "" : "?"}${kind && `: ${kind}`}`;
  });
  return `${name}(${parameters.join(", ")})`;
}

export function beginsPlainCall(text: string): boolean {
  return text.includes(OPENING);
}

/** Takes the blocks out of the words, as calls. */
export function withPlainCalls(reply: ChatReply): ChatReply {
  if (!beginsPlainCall(reply.text)) return reply;
  const toolCalls: ToolCall[] = [];
  const text = reply.text.replace(BLOCK, (block: string, name?: string, input = "") => {
    if (name === undefined || name === EXAMPLE) return block;
    // Models break lines inside strings, which JSON forbids.
    const escaped = (string: string): string =>
      string.replace(/[\n\r\t]/g, (mark) => JSON.stringify(mark).slice(1, -1));
    toolCalls.push({ name, arguments: input.trim().replace(/"(?:[^"\\]|\\[\s\S])*"/g, escaped) });
    return "";
  });
  if (toolCalls.length === 0) return reply;
  // A model that calls both ways means one call, not two.
  return reply.toolCalls?.length ? { ...reply, text } : { ...reply, text, toolCalls, extra: { plain: true } };
}

export function plainRound({ text, calls }: Round): ChatMessage[] {
  const blocks = calls.map((call) => `${OPENING} ${call.name}\n${call.arguments}\n\`\`\``);
  const results = calls.map(({ name, result }) => `[Result of ${name}] ${result.replaceAll("\n", "\n  ")}`);
  return [
    { role: "assistant", content: [text, ...blocks].join("\n").trim() },
    { role: "user", content: results.join("\n") },
  ];
}

/** Passes on the words up to the first block, so that people never watch a call being typed. */
export function hidingBlocks(onDelta: (text: string) => void): (piece: string) => void {
  let held = "";
  return (piece: string): void => {
    held += piece;
    const block = held.indexOf(OPENING);
    const end = block >= 0 ? block : (/`{1,3}$|```to{0,2}$/.exec(held)?.index ?? held.length);
    if (end > 0) onDelta(held.slice(0, end));
    held = block >= 0 ? OPENING : held.slice(end);
  };
}
