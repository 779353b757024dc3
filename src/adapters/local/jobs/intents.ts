/**
 * Which tools a step asks for. Offered a list, a small model picks from it almost at random, so the step's own words
 * choose, and the model only judges what they leave open.
 */
import type { ActJob, Scene, ToolSpec } from "../../../core/ports/model.js";
import { keywords, spaced } from "./prompt.js";
import { VARIABLE } from "./step-text.js";

export interface Intent {
  tool: ToolSpec;
  /** The part of the step that asks for it. */
  clause: string;
  /** For `set`. */
  variable?: string;
}

type Holds = (claim: string, scene: Scene) => Promise<boolean>;

/** The room's tools that leave the step, and the words that ask for each. */
export const EXITS = new Map([
  ["return", /^return\b(?! to\b)/i],
  ["break", /^(break( out\b.*)?|(leave|exit|stop|end) (the )?loop(ing)?)$/i],
  [
    "end_program",
    /^(\w+ly )?((end|exit|quit|stop|terminate) (the |this )?(program|conversation|session|chat)\b|(exit|quit)$)/i,
  ],
]);
const ROOM_TOOLS = new Set(["say", "ask", "set", "done", ...EXITS.keys()]);

/** Longer than this, a task's prompt describes its tools more than it calls for them. */
const LONGEST_TASK = 400;
const SENTENCE_END = /[.;](?:\s+|$)|\n/;
const CLAUSE_END = /,? (?:and then|then|and) |, /i;
const FORBIDDING = /^(do not|don't|never|avoid)\b|\bwithout\b/i;
const DELIBERATING = /^(decide|consider|think|discuss|explain|describe|tell|say|ask|offer|mention|facilitate)\b/i;
const CALLING = /\b(call|run|use|using|with|start|invoke|execute)\b/i;

/** In the order of the step, and lazily, since a condition or a doubt costs a call. */
export async function* intentsOf(job: ActJob, holds: Holds): AsyncGenerator<Intent> {
  const { purpose, instruction, scene, tools } = job;
  if (purpose === "reply") return yield* requestedByPerson(job, holds);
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
      if (exit) intents.push(...offered(exit).map((tool) => ({ tool, clause: rest })));
      else if (/^ask\b/i.test(clause)) intents.push(...offered("ask").map((tool) => ({ tool, clause: rest })));
      else intents.push(...(await toolFor(clause, job, holds)).map((tool) => ({ tool, clause: action })));
      for (const variable of exit ? [] : variablesToSet(clause, scene)) {
        intents.push(...offered("set").map((tool) => ({ tool, clause: action, variable })));
      }
    }
    if (intents.length === 0) continue;
    if (condition === undefined || (purpose === "step" && (await holds(condition, scene)))) yield* intents;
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

function variablesToSet(clause: string, scene: Scene): string[] {
  return [...clause.matchAll(VARIABLE)].flatMap(({ 1: name = "", index }) => {
    const isTarget = /\b(set|update|change|as|into|(store|save|put)\b.* in) $/i.test(clause.slice(0, index));
    return isTarget || !Object.hasOwn(scene.variables, name) ? [name] : [];
  });
}

async function toolFor(clause: string, { tools, scene }: ActJob, holds: Holds): Promise<ToolSpec[]> {
  if (DELIBERATING.test(clause)) return [];
  const words = wordsOf(clause);
  const [best] = related(clause, tools);
  if (!best) return [];
  const name = wordsOf(best.name);
  const namesIt = name.every((word) => words.includes(word));
  if (namesIt && (words[0] === name[0] || CALLING.test(clause))) return [best];
  // A playbook can take over the room, so only its name starts it.
  if (isPlaybook(best) && !namesIt) return [];
  return (await holds(wishFor(best), asRequest(`${spaced(clause)}.`, scene))) ? [best] : [];
}

async function* requestedByPerson({ tools, scene }: ActJob, holds: Holds): AsyncGenerator<Intent> {
  const line = scene.history.findLast(({ from }) => from !== scene.agent.name);
  if (!line) return;
  const cued = tools.filter((tool) => triggerOf(tool) !== undefined);
  for (const tool of [...new Set([...related(line.text, tools), ...cued])].slice(0, 3)) {
    // A needless look-up does no harm, so naming its subject is enough.
    const [verb, ...subject] = wordsOf(tool.name);
    const isLookUp = verb === "get" && !isPlaybook(tool) && subject.every((word) => wordsOf(line.text).includes(word));
    if (isLookUp || (await holds(triggerOf(tool) ?? wishFor(tool), asRequest(line.text, scene))))
      return yield { tool, clause: line.text };
  }
}

/** The tools that share a word of their name, or two of their description, with the text. The closest comes first. */
function related(text: string, tools: ToolSpec[]): ToolSpec[] {
  const words = new Set(wordsOf(text));
  const shared = (source: string): number =>
    new Set(wordsOf(source).filter((word) => word !== "get" && words.has(word))).size;
  return tools
    .filter(({ name }) => !ROOM_TOOLS.has(name))
    .map((tool) => {
      const unsaid = wordsOf(tool.name).filter((word) => !words.has(word)).length;
      return { tool, overlap: 2 * shared(tool.name) + shared(tool.description), unsaid };
    })
    .filter(({ overlap }) => overlap >= 2)
    .sort((a, b) => b.overlap - b.unsaid - (a.overlap - a.unsaid))
    .map(({ tool }) => tool);
}

/** The many verbs for reading something count as one. */
const wordsOf = (text: string): string[] =>
  keywords(spaced(text).replace(/\b(look ?up|check|find|fetch|retrieve|read|load)\b/gi, "get"));

const isPlaybook = ({ description }: ToolSpec): boolean => /^Run .* playbook "/.test(description);
const triggerOf = (tool: ToolSpec): string | undefined =>
  isPlaybook(tool) ? tool.description.match(/\b(?:When|If) ([^.]+?)(?= When | If |\.|$)/)?.[1] : undefined;

function wishFor(tool: ToolSpec): string {
  const purpose = (!isPlaybook(tool) && tool.description.split(SENTENCE_END)[0]) || spaced(tool.name);
  return `the user wants to ${purpose.toLowerCase()}`;
}

function asRequest(text: string, scene: Scene): Scene {
  const history = [
    { from: scene.agent.name, text: "What do you need?" },
    { from: "User", text },
  ];
  return { ...scene, variables: {}, history };
}
