import type { Json, JsonObject } from "../json.js";
import type { Attachment, Field } from "../view.js";

/**
 * A language model. Only `chat` is required: the room builds each missing job on it, with prompts for a capable model.
 * A call makes one attempt and rejects, best with a `ModelError`; loops and retries belong to the room.
 */
export interface Model {
  /** Its key in a room's `prices`. */
  readonly name?: string;
  /** Whose API it speaks, for traces. */
  readonly provider?: string;
  /** The size of its context, if it knows. */
  readonly contextTokens?: number;
  /** It takes the `images` of a user message. */
  readonly images?: boolean;
  /** It is too small to lead a team or to condense a history, so the room asks neither of it. */
  readonly small?: boolean;
  /** The room waits for a person's reply to this question. A slow model can use the time. */
  prepare?(question: string): void;
  chat(request: ChatRequest, options: CallOptions): Promise<ChatReply>;
  write?(job: WriteJob, options: CallOptions): Promise<Written>;
  choose?(job: ChooseJob, options: CallOptions): Promise<Chosen>;
  understand?(job: UnderstandJob, options: CallOptions): Promise<Understood>;
  act?(job: ActJob, options: CallOptions): Promise<ChatReply>;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Each new piece of the text that people will read. Never reasoning, never JSON. */
  onDelta?: (text: string) => void;
  /** Tokens that were paid for and are in no reply, such as those of one that was withheld. */
  onUsage?: (usage: Usage, model?: string) => void;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The part of `inputTokens` that came from a prefix cache. */
  cachedTokens?: number;
}

/** At most one system message, first; then user and assistant in turn, ending on a user or tool message. */
export type ChatMessage =
  | { role: "system"; content: string }
  | { role: "user"; content: string; images?: ChatImage[] }
  | { role: "assistant"; content: string; toolCalls?: (ToolCall & { id: string })[]; extra?: JsonObject }
  | { role: "tool"; content: string; toolCallId: string };

export interface ChatImage {
  /** Its media type, such as `image/png`. */
  type: string;
  data: Blob;
}

export interface ChatRequest {
  messages: ChatMessage[];
  /** Replaces the adapter's own model name. */
  model?: string;
  tools?: ToolSpec[];
  /** The JSON Schema that the reply's text should follow. Not every server does, so callers check. */
  schema?: JsonObject;
  maxTokens?: number;
}

export interface ToolSpec {
  /** Letters, digits, `_` and `-`; at most 64. */
  name: string;
  description: string;
  /** The JSON Schema of an object. */
  parameters: JsonObject;
}

export type ToolCall = {
  name: string;
  /** JSON text as the model wrote it, so perhaps not valid. */
  arguments: string;
  /** Whatever the provider needs sent back with this call. */
  extra?: JsonObject;
};

export interface ChatReply {
  text: string;
  toolCalls?: ToolCall[];
  usage?: Usage;
  /** The reply ran into the token limit. The room has it continued, or fails the call. */
  truncated?: boolean;
  /** The name of the model that answered, when it was not the one asked. */
  model?: string;
  /** Whatever the provider needs sent back with this reply when it holds tool calls. */
  extra?: JsonObject;
}

/** Someone as a model may know them: never with a phone number or an email address. */
export interface Character {
  /** The name that steps and tools use, such as `Customer`. */
  name: string;
  /** The name to call them by, such as `Ana Ruiz`. The same as `name` when there is no other. */
  displayName: string;
  human: boolean;
  description: string;
  /** Their role and custom metadata. */
  details: JsonObject;
}

export interface Line {
  /** A character's `name`. */
  from: string;
  text: string;
  /** The agent's own private note, which nobody else heard. */
  note?: boolean;
  files?: readonly Attachment[];
}

/** All that one agent knows when it is given a job. */
export interface PromptContext {
  agent: Character;
  /** The agent's `model:`, unless that names one of the room's `models`. */
  model?: string;
  others: Character[];
  /** What the running playbook is for, and its standing rules. */
  guidance: string[];
  /** What to write in, such as `German`, when it is not English. `guidance` says so too. */
  language?: string;
  /** By name, without the `$`. */
  variables: Record<string, Json>;
  /** What the agent said, heard and noted, oldest first. */
  history: Line[];
  /** Those that people have sent of late, for a model that takes images. */
  images?: ChatImage[];
}

export interface WriteJob {
  promptContext: PromptContext;
  /**
   * `speak` and `ask`: the words that carry out a step. `think`: a private note on a step.
   * `reply`: an answer to what `to` said last. `raw`: the instruction is the whole prompt.
   */
  purpose: "speak" | "ask" | "think" | "reply" | "raw";
  /** The step, such as `Ask Customer for their $order_id`. */
  instruction: string;
  /** Who is addressed; nobody in particular when empty. */
  to: Character[];
  /** When asking again: the values that the last reply lacked. */
  missing?: string[];
  /** Several people hear it. Words that open with `[only Ana, Cy]` reach just these, and those who are addressed. */
  mayNarrow?: true;
}

export interface Written {
  text: string;
  usage?: Usage;
  /** The words ran into the token limit, so the call fails. */
  truncated?: boolean;
  /** The words were made without asking the model, so no call is counted. A usage of zeros would be estimated. */
  noCall?: true;
}

export interface ChooseJob {
  promptContext: PromptContext;
  /** Without `options`, a condition to judge, such as `the issue is simple`. With them, what to decide. */
  question: string;
  options?: { name: string; description?: string }[];
}

export interface Chosen {
  /** `yes` or `no` for a condition, else an option's name. Null means unsure. */
  choice: string | null;
  usage?: Usage;
}

/** What someone has written, and all that it could mean. The history holds the conversation before it. */
export interface UnderstandJob {
  promptContext: PromptContext;
  from: Character;
  /** Those that came in quick succession are read together. */
  messages: string[];
  /** The open question, and the names of the values that it asks for. */
  question?: string;
  asked: string[];
  /** The values that they may set, with what they have given so far. */
  values: (Field & { value?: Json })[];
  /** The playbooks that they may start. */
  playbooks: { name: string; description: string; values: Field[] }[];
  /** Their date, as `2027-01-05`. */
  today: string;
  timeZone: string;
  locale?: string;
}

/** What a model proposes. The room checks each before anything follows from it. */
export type Command =
  /**
   * `quote` is their own words. `value` serves where those cannot be read by type, and null takes a value back.
   * With `unsure`, the person is asked whether they meant it.
   */
  | { do: "set"; name: string; quote: string; value?: Json; unsure?: true }
  | { do: "cancel" | "handoff"; unsure?: true }
  | { do: "reply" | "skip" }
  | { do: "start"; playbook: string }
  | { do: "clarify"; between: string[] };

export interface Understood {
  commands: Command[];
  usage?: Usage;
  /** No model was asked, so no call is counted. */
  noCall?: true;
}

/** One turn of the tool loop. A reply's text is said aloud, and a reply without tool calls ends the loop. */
export interface ActJob {
  promptContext: PromptContext;
  /** `step`: carry out a playbook's step. `reply`: answer what `to` said last. `task`: open-ended work. */
  purpose: "step" | "reply" | "task";
  instruction: string;
  to: Character[];
  tools: ToolSpec[];
  /** The earlier turns of this loop. */
  rounds: Round[];
}

export interface Round {
  text: string;
  calls: (ToolCall & { id: string; result: string })[];
  extra?: JsonObject;
}

/** For a million tokens, in any one currency. */
export interface Price {
  input: number;
  output: number;
  /** For input that came from a prefix cache. Default: `input`. */
  cachedInput?: number;
}

export interface Spending extends Readonly<Usage> {
  readonly calls: number;
  /** Of the calls whose model has a price. */
  readonly cost?: number;
  /** Some of the tokens are estimates, because a server reported none. */
  readonly estimated?: true;
}
