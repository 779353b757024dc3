/** What a step or a request asks to be done, as calls to make. */
import type { ActJob, Character, PromptContext, ToolSpec } from "../../../core/ports/model.js";
import { latestFindings } from "./findings.js";
import { spaced } from "./prompt.js";
import { VARIABLE } from "./step-text.js";
import { isPlaybook, namesLookUp, playbookOfColleague, purposeOf, related, toolForStep } from "./tool-choice.js";

export interface Intent {
  tool: ToolSpec;
  /** The part of the step that asks for it. */
  clause: string;
  /** For `set`. */
  variable?: string;
}

/** What the model is asked when the words leave something open. */
export interface Opinions {
  holds(claim: string, promptContext: PromptContext): Promise<boolean>;
  isSure(claim: string, promptContext: PromptContext): Promise<boolean>;
}

/** The room's tools that leave the step, and the words that ask for each. */
export const EXITS = new Map([
  ["return", /^return\b(?! to\b)/i],
  ["break", /^(break( out\b.*)?|(leave|exit|stop|end) (the )?loop(ing)?)$/i],
  [
    "end_program",
    /^(\w+ly )?((end|exit|quit|stop|terminate) (the |this )?(program|conversation|session|chat)\b|(exit|quit)$)/i,
  ],
]);
const ROOM_TOOLS = new Set(["say", "ask", "set", "done", "delegate", ...EXITS.keys()]);

/** Longer than this, a task's prompt describes its tools more than it calls for them. */
const LONGEST_TASK = 400;
const SENTENCE_END = /[.;](?:\s+|$)|\n/;
const CLAUSE_END = /,? (?:and then|then|and) |, /i;
const FORBIDDING = /^(do not|don't|never|avoid)\b|\bwithout\b/i;
const DELIBERATING =
  /^(decide|consider|think|discuss|explain|describe|tell|say|ask|offer|mention|facilitate|thank|greet|let \w+ know)\b/i;
/** Verbs that turn to someone for something: `Have Clerk find it`, `Get the rate from Clerk`. */
const CONSULTING = /^(ask|have|get|let|tell|delegate|hand|assign|request|consult|check|find|look|obtain|use|call)\b/i;
/** With a result in hand, `Give Ana the ticket number` is speech, however much it sounds like a tool. */
const HANDING_ON = /^(give|pass|share|show|report|present|read|provide)\b/i;

/** In the order of the step, and lazily, since a condition or a doubt costs a call. */
export async function* intentsOf(job: ActJob, model: Opinions): AsyncGenerator<Intent> {
  const { purpose, instruction, promptContext, tools } = job;
  if (purpose === "reply") return yield* requestedByPerson(job, model);
  if (purpose === "task" && instruction.length > LONGEST_TASK) return;
  const offered = (name: string): ToolSpec[] => tools.filter((tool) => tool.name === name);

  for (const sentence of instruction.split(SENTENCE_END)) {
    const { condition, action } = conditionOf(sentence.trim());
    if (FORBIDDING.test(action)) continue;
    const intents: Intent[] = [];
    for (const clause of action.split(CLAUSE_END).filter((part) => !FORBIDDING.test(part))) {
      const exit = [...EXITS].find(([, words]) => words.test(clause))?.[0];
      // What is returned or asked may have an "and" in it.
      const rest = action.slice(action.indexOf(clause));
      const colleague = CONSULTING.test(clause) ? colleagueIn(clause, promptContext) : undefined;
      const theirs = colleague && playbookOfColleague(clause, colleague, tools);
      if (exit) intents.push(...offered(exit).map((tool) => ({ tool, clause: rest })));
      else if (theirs) intents.push({ tool: theirs, clause: action });
      else if (colleague && !/^(tell|let)\b/i.test(clause))
        intents.push(...offered("ask").map((tool) => ({ tool, clause: asRequestTo(colleague, clause) })));
      else if (/^ask\b/i.test(clause)) intents.push(...offered("ask").map((tool) => ({ tool, clause: rest })));
      else intents.push(...(await toolFor(clause, job, model)).map((tool) => ({ tool, clause: action })));
      for (const variable of exit ? [] : variablesToSet(clause, promptContext)) {
        intents.push(...offered("set").map((tool) => ({ tool, clause: action, variable })));
      }
    }
    if (intents.length === 0) continue;
    if (condition === undefined || (purpose === "step" && (await model.holds(condition, promptContext))))
      yield* intents;
  }
}

function conditionOf(sentence: string): { condition?: string; action: string } {
  const [, leading, then] = sentence.match(/^(?:if|when|once|after) (.+?),(?: then)? (.+)$/i) ?? [];
  if (then) return { condition: leading, action: then };
  const [, action, word, trailing] =
    sentence.match(/^((?!(?:ask|check|see|find out)\b).+?),? (?:only )?(if|when|once|unless) (.+)$/i) ?? [];
  if (!action) return { action: sentence };
  return { condition: word?.toLowerCase() === "unless" ? `not ${trailing}` : trailing, action };
}

function variablesToSet(clause: string, promptContext: PromptContext): string[] {
  return [...clause.matchAll(VARIABLE)].flatMap(({ 1: name = "", index }) => {
    const isTarget = /\b(set|update|change|as|into|(store|save|put)\b.* in) $/i.test(clause.slice(0, index));
    return isTarget || !Object.hasOwn(promptContext.variables, name) ? [name] : [];
  });
}

function colleagueIn(clause: string, { others }: PromptContext): Character | undefined {
  const words = ` ${spaced(clause).replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  return others.find(({ name, human }) => !human && words.includes(` ${spaced(name)} `));
}

/** `Have Clerk find it` and `Get the rate from Clerk` as the `Ask Clerk …` that a question is written from. */
function asRequestTo({ name }: Character, clause: string): string {
  const [before = "", after = ""] = spaced(clause)
    .split(spaced(name), 2)
    .map((part) => part.trim());
  if (/^ask\b/i.test(clause)) return clause;
  if (/^(have|get)( the)?$/i.test(before)) return `Ask ${name} to ${after.replace(/^to /, "")}`;
  const topic = `${before.replace(/^\w+( out| up)? ?|\b(from|to|with)( the)?$/gi, "")} ${after.replace(/^(about|on|for) /, "")}`;
  return `Ask ${name} ${/^\s*(wh|how|if)/.test(topic) ? "" : "about "}${topic.trim()}`;
}

async function toolFor(clause: string, { tools, promptContext }: ActJob, model: Opinions): Promise<ToolSpec[]> {
  if (DELIBERATING.test(clause) || (HANDING_ON.test(clause) && latestFindings(promptContext).length > 0)) return [];
  const { tool, sure } = toolForStep(clause, outside(tools)) ?? {};
  const request = asRequest(
    `Please ${spaced(clause).replace(/^\p{Lu}/u, (first) => first.toLowerCase())}.`,
    promptContext,
  );
  return tool && (sure || (await model.isSure(wishFor(tool), request))) ? [tool] : [];
}

const outside = (tools: ToolSpec[]): ToolSpec[] => tools.filter(({ name }) => !ROOM_TOOLS.has(name));

async function* requestedByPerson({ tools, promptContext }: ActJob, model: Opinions): AsyncGenerator<Intent> {
  const line = promptContext.history.findLast(({ from }) => from !== promptContext.agent.name);
  if (!line) return;
  const isColleague = promptContext.others.some(({ name, human }) => name === line.from && !human);
  // Whether a message meets a trigger was settled when it was understood.
  const close = related(line.text, outside(tools)).filter((tool) => !hasTrigger(tool));
  for (const tool of close.slice(0, 3)) {
    // A needless look-up does no harm, and a colleague's words come from a step, whose author meant them.
    const isSure = namesLookUp(line.text, tool) || isColleague;
    if (isSure || (await model.holds(wishFor(tool), asRequest(line.text, promptContext))))
      return yield { tool, clause: line.text };
  }
}

const hasTrigger = (tool: ToolSpec): boolean => isPlaybook(tool) && /\b(?:When|If) /.test(tool.description);

function wishFor(tool: ToolSpec): string {
  return `the user wants to ${(isPlaybook(tool) ? spaced(tool.name) : purposeOf(tool)).toLowerCase()}`;
}

function asRequest(text: string, promptContext: PromptContext): PromptContext {
  const history = [
    { from: promptContext.agent.name, text: "What do you need?" },
    { from: "User", text },
  ];
  return { ...promptContext, variables: {}, history };
}
