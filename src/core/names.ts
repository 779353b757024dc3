import { RoomError } from "./errors.js";
import type { Agent } from "./program.js";

/** `Head Chef`, `HeadChef` and `head_chef` have one key, in any script. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

/** What others call this agent: a person's `name`, an AI's `display_name`, or else the heading. */
export function displayName(agent: Agent): string {
  const name = agent.type === "Human" ? agent.metadata.name : agent.metadata.display_name;
  return typeof name === "string" && name.trim() !== "" ? name.trim() : agent.name;
}

export function firstName(agent: Agent): string {
  const name = displayName(agent);
  if (agent.type !== "Human" || name === agent.name) return name;
  return name.replace(/^(?:dr|mr|mrs|ms|mx|prof)\.?\s+/i, "").split(/[\s・･]+/)[0] ?? name;
}

/** Every agent that a name could mean, by the most exact rule that matches. Several means that it is ambiguous. */
export function matchAgents(agents: readonly Agent[], name: string): Agent[] {
  const key = nameKey(name);
  const afterPrefix = nameKey(name.replace(/^\s*agent\s+/i, ""));
  const rules: ((agent: Agent) => boolean)[] = [
    (agent) => agent.name === name,
    (agent) => nameKey(agent.name) === key,
    (agent) => nameKey(agent.id) === afterPrefix || nameKey(agent.name) === afterPrefix,
    (agent) => nameKey(displayName(agent)) === key,
    (agent) => nameKey(firstName(agent)) === key,
    (agent) => agent.type === "Human" && !agent.guest && (key === "user" || key === "human"),
  ];
  for (const rule of key === "" ? rules.slice(0, 1) : rules) {
    const matches = agents.filter(rule);
    if (matches.length > 0) return matches;
  }
  return [];
}

export function resolveAgent(agents: readonly Agent[], name: string): Agent {
  const [match, ...others] = matchAgents(agents, name);
  if (!match) {
    const guess = nearMatch(name, namesOf(agents));
    const hint = guess ? ` Did you mean "${guess}"?` : "";
    throw new RoomError("unknown-name", `Nobody here is called "${name}".${hint} Choose from: ${listNames(agents)}.`);
  }
  if (others.length > 0) {
    throw new RoomError("ambiguous-name", `"${name}" could be any of: ${listNames([match, ...others])}. Name one.`);
  }
  return match;
}

export function namesOf(agents: readonly Agent[]): string[] {
  return agents.map((agent) => agent.name);
}

function listNames(agents: readonly Agent[]): string {
  const shown = namesOf(agents.slice(0, 20)).join(", ");
  return agents.length > 20 ? `${shown} and ${agents.length - 20} more` : shown;
}

/** The candidate that `word` is most likely a slip for, if any is close. */
export function nearMatch(word: string, candidates: Iterable<string>): string | undefined {
  const key = nameKey(word).slice(0, 64);
  let best: string | undefined;
  let bound = Math.max(1, Math.floor(key.length / 3)) + 1;
  for (const candidate of candidates) {
    const other = nameKey(candidate);
    const distance = Math.abs(other.length - key.length) < bound ? editDistance(key, other) : bound;
    if (distance < bound) [best, bound] = [candidate, distance];
  }
  return best;
}

/** Insertions, deletions, substitutions and swaps of neighbours each cost one. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  const cost = (i: number, j: number): number => (i === 0 || j === 0 ? i + j : (rows[i]?.[j] ?? 0));
  for (let i = 1; i <= a.length; i++) {
    const row: number[] = [];
    rows[i] = row;
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        cost(i - 1, j) + 1,
        cost(i, j - 1) + 1,
        cost(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? cost(i - 2, j - 2) + 1 : Infinity,
      );
    }
  }
  return cost(a.length, b.length);
}

/** `party_size` and `partySize` read as `party size`, and `IBAN` stays as it is. */
export function nameInWords(name: string): string {
  return name
    .replace(/(?<=\p{Ll})\p{Lu}+/gu, (caps) => ` ${caps.length > 1 ? caps : caps.toLowerCase()}`)
    .replaceAll("_", " ");
}
