/**
 * Which tool some words ask for. Offered a list, a small model picks from it almost at random, and it cannot tell
 * `cancel the order` from `get an order`. So the words choose, and the model only judges what they leave open.
 */
import type { Character, ToolSpec } from "../../../core/ports/model.js";
import { keywords, spaced } from "./prompt.js";

/** Verbs that ask for the same kind of deed. */
const DEEDS = {
  read: "get|look(?:ing)? ?up|check(?:ing|s)?|find(?:ing|s)?(?: out)?|fetch|retrieve|read|load|pull up|search|lists?|track|locate|see (?:if|whether)|verify|gives|work(?:ing|s)? out|calculate|compute|convert",
  add: "add|create|open(?= an? )|log|file|submit|register|sign(?: \\w+)? up|enroll?|subscribe|book|reserve|schedule|arrange|place|make|put|raise|record|save|store",
  remove: "cancel|delete|remove|close|call off|unsubscribe",
  send: "send|e-?mail|notify|alert|post|publish|forward|text",
  change: "update|change|edit|reschedule|move|renew|extend",
};
type Deed = keyof typeof DEEDS;
const VERBS = Object.entries(DEEDS).map(
  ([deed, verbs]) => [deed as Deed, new RegExp(`^(?:${verbs})\\b`, "i")] as const,
);

const CALLING = /\b(call|run|use|using|with|start|invoke|execute)\b/i;
const PLAYBOOK = /^Run (.*)'s playbook "[^"]*"\. ?/;
const QUESTION_WORDS = keywords("where when what which whether how much many new please could would");

/** `sure` when the words leave no doubt. */
export interface Match {
  tool: ToolSpec;
  sure: boolean;
}

export const isPlaybook = ({ description }: ToolSpec): boolean => PLAYBOOK.test(description);

/** What a tool does, in its author's words. */
export const purposeOf = ({ name, description }: ToolSpec): string =>
  description.replace(PLAYBOOK, "").split(/[.;](?:\s|$)|\n/)[0] || spaced(name);

/** The tool that a step's clause asks for, if any. */
export function toolForStep(clause: string, tools: ToolSpec[]): Match | undefined {
  const { deed, subject } = readingOf(clause);
  const words = keywords(clause);
  for (const tool of related(clause, tools, 1)) {
    const own = readingOf(spaced(tool.name));
    const deeds = [own.deed, readingOf(purposeOf(tool)).deed].filter((one) => one !== undefined);
    const isNamed = keywords(tool.name).every((word) => words.includes(word));
    const isSameDeed = deed !== undefined && deeds.includes(deed);
    // `Make a refund` has the tool's own verb, but `Send a card` is not `charge_card`.
    const hasItsVerb = deeds.length === 0 && (isPlaybook(tool) || words.includes(own.subject[0] ?? ""));
    const isOtherDeed = deed !== undefined && !isSameDeed && !hasItsVerb;
    if (isNamed && (words[0] === keywords(tool.name)[0] || CALLING.test(clause))) return { tool, sure: true };
    if (isOtherDeed) continue;
    // A playbook can take over the room, so only its name starts it.
    if (isPlaybook(tool)) {
      const namesSubject = own.subject.length > 0 && own.subject.every((word) => words.includes(word));
      if (isNamed || (isSameDeed && namesSubject)) return { tool, sure: true };
      continue;
    }
    const known = keywords(`${tool.name} ${tool.description}`);
    const shared = subject.filter((word) => known.includes(word)).length;
    // A needless look-up does no harm, so one word of its subject is enough.
    if (isSameDeed && shared > 0) return { tool, sure: deed === "read" || 2 * shared >= subject.length };
    if (overlapOf(words, tool) >= 2) return { tool, sure: false };
  }
  const lookUps = tools.filter((tool) => !isPlaybook(tool) && readingOf(purposeOf(tool)).deed === "read");
  return deed === "read" && lookUps[0] && lookUps.length === 1 ? { tool: lookUps[0], sure: false } : undefined;
}

/** The playbook of a colleague whom a step turns to: the one that is closest to its words. */
export function playbookOfColleague(clause: string, { name }: Character, tools: ToolSpec[]): ToolSpec | undefined {
  const theirs = tools.filter(({ description }) => description.match(PLAYBOOK)?.[1] === name);
  return related(clause, theirs, 1)[0];
}

/** Whether the words name what a tool looks up. */
export function namesLookUp(text: string, tool: ToolSpec): boolean {
  const { deed, subject } = readingOf(spaced(tool.name));
  return deed === "read" && !isPlaybook(tool) && subject.every((word) => keywords(text).includes(word));
}

/** The tools that share words with the text, closest first. A word of the name counts 2, and one of the description 1. */
export function related(text: string, tools: ToolSpec[], least = 2): ToolSpec[] {
  const words = keywords(text);
  const unsaid = (tool: ToolSpec): number =>
    readingOf(spaced(tool.name)).subject.filter((word) => !words.includes(word)).length;
  return tools
    .map((tool) => ({ tool, overlap: overlapOf(words, tool) }))
    .filter(({ overlap }) => overlap >= least)
    .sort((a, b) => b.overlap - unsaid(b.tool) - (a.overlap - unsaid(a.tool)))
    .map(({ tool }) => tool);
}

function overlapOf(words: string[], { name, description }: ToolSpec): number {
  const shared = (source: string): number => {
    const { deed, subject } = readingOf(spaced(source));
    // Most tools read something, so that verb says little.
    return new Set((deed === "read" ? subject : keywords(source)).filter((word) => words.includes(word))).size;
  };
  return 2 * shared(name) + shared(description.replace(PLAYBOOK, ""));
}

/** The deed that a phrase opens with, and the keywords after it. */
function readingOf(phrase: string): { deed?: Deed; subject: string[] } {
  const text = phrase.replace(/^(?:(?:please|then|now|also|first|\w+ly) )+/i, "");
  const [deed, verb] = VERBS.find(([, pattern]) => pattern.test(text)) ?? [];
  return { deed, subject: keywords(verb ? text.replace(verb, "") : text).filter((w) => !QUESTION_WORDS.includes(w)) };
}
