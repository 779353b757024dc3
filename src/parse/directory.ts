import { displayName, firstName, matchAgents, nameKey, namesOf } from "../core/names.js";
import type { Agent } from "../core/program.js";
import { type Place, type Problem, quote, type Reporter } from "./diagnostics.js";

/** Finds agents by name, by the room's own rules, in a time that does not grow with their number. */
export class Directory {
  readonly humans: Agent[];
  readonly #names: string[];
  readonly #candidates = new Map<string, Set<Agent>>();
  readonly #matches = new Map<string, Agent[]>();
  #warnedOfUser = false;

  constructor(
    readonly agents: Agent[],
    readonly report: Reporter,
  ) {
    this.humans = agents.filter((agent) => agent.type === "Human");
    this.#names = namesOf(agents);
    for (const agent of agents) {
      const generic = agent.type === "Human" ? ["user", "human"] : [];
      for (const key of [agent.name, agent.id, displayName(agent), firstName(agent), ...generic].map(nameKey)) {
        this.#candidates.set(key, (this.#candidates.get(key) ?? new Set()).add(agent));
      }
    }
  }

  match(name: string): Agent[] {
    const keys = [nameKey(name), nameKey(name.replace(/^agent /i, ""))];
    if (!keys.some((key) => this.#candidates.has(key))) return [];
    const found =
      this.#matches.get(keys.join()) ??
      matchAgents([...new Set(keys.flatMap((key) => [...(this.#candidates.get(key) ?? [])]))], name);
    this.#matches.set(keys.join(), found);
    return found;
  }

  /** Whether the name means somebody, the default human included. */
  has(name: string): boolean {
    return this.match(name).length > 0 || this.#isDefaultHuman(name);
  }

  /** The declared name of whom a step addresses. A name that means nobody, or several, is reported and gives nothing. */
  addressee(name: string, at: Place): string | undefined {
    const [agent, other] = this.match(name);
    if (agent && !other) return agent.name;
    if (agent) this.report.doubt(this.#ambiguous(name, at));
    else if (!this.#isDefaultHuman(name)) this.report.doubt(this.#unknown(name, at));
    else return this.#defaultHuman(name, at);
    return undefined;
  }

  /** The same for a meeting's list, where such a name is always an error. */
  attendee(name: string, at: Place): string | undefined {
    const matches = this.match(name);
    if (matches.length === 1 || this.#isDefaultHuman(name)) return this.addressee(name, at);
    this.report.error(matches.length > 1 ? this.#ambiguous(name, at) : this.#unknown(name, at));
    return undefined;
  }

  /** Reports `user` when no human is declared. */
  checkDeclared(name: string, at: Place): void {
    if (this.#isDefaultHuman(name)) this.#defaultHuman(name, at);
  }

  #isDefaultHuman(name: string): boolean {
    return this.humans.length === 0 && /^(?:user|human|humanuser)$/.test(nameKey(name));
  }

  #defaultHuman(word: string, at: Place): string {
    const message = `${quote(word)} is addressed, but no human is declared.`;
    const fix = 'Declare one by adding the line "# User:Human" above the first agent.';
    if (!this.#warnedOfUser) this.report.doubt({ code: "undeclared-human", at, word, message, fix });
    this.#warnedOfUser = true;
    return "user";
  }

  #unknown(word: string, at: Place): Problem {
    const fix = `${this.report.guess(word, this.#names)}Use a declared name, or add ${quote(`# ${word}:Human`)}.`;
    return { code: "unknown-name", at, word, message: `Nobody is declared as ${quote(word)}.`, fix };
  }

  #ambiguous(word: string, at: Place): Problem {
    const message = `${quote(word)} could be any of: ${namesOf(this.match(word).slice(0, 20)).join(", ")}.`;
    return { code: "ambiguous-name", at, word, message, fix: "Name one of them by their heading." };
  }
}
