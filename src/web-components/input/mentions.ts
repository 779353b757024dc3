import { html, nothing, type ReactiveControllerHost, type TemplateResult } from "lit";
import { displayName, nameKey } from "../../core/names.js";
import type { Agent } from "../../core/program.js";
import { avatar } from "../people.js";
import type { Voice } from "../voice.js";

/** An `@` name that is being typed, and who it could become. */
interface Completion {
  /** Where the `@` is, and where the caret is. */
  from: number;
  to: number;
  candidates: Agent[];
  active: number;
}

const MAX_CANDIDATES = 6;
const LONGEST_NAME = 80;
const UNFINISHED_MENTION = /(?<![\p{L}\p{N}])@([\p{L}\p{M}\p{N}_]*)$/u;
const CLOSING_KEYS = ["Escape", "ArrowLeft", "ArrowRight", "Home", "End"];

/** The list of names that is offered after an `@`. */
export class MentionList {
  #completion?: Completion;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly replace: (text: string, from: number, to: number) => void,
  ) {}

  /** The id of the option that Enter would pick, while the list is open. */
  get activeId(): string | undefined {
    return this.#completion && optionId(this.#completion.active);
  }

  follow(text: string, caret: number, agents: readonly Agent[]): void {
    this.#show(completionAt(text, caret, agents));
  }

  readonly close = (): void => this.#show(undefined);

  /** Gives whether the key was meant for the list. */
  steer(key: string): boolean {
    if (!this.#completion) return false;
    const { candidates, active } = this.#completion;
    if (key === "ArrowDown" || key === "ArrowUp") {
      const step = key === "ArrowDown" ? 1 : candidates.length - 1;
      this.#show({ ...this.#completion, active: (active + step) % candidates.length });
      return true;
    }
    if (key === "Enter" || key === "Tab") {
      this.#pick(active);
      return true;
    }
    if (CLOSING_KEYS.includes(key)) this.close();
    return key === "Escape";
  }

  render(voice: Voice): unknown {
    if (!this.#completion) return nothing;
    const { candidates, active } = this.#completion;
    // The caret must stay in the text while a name is clicked.
    const keepFocus = (event: Event): void => event.preventDefault();
    const option = ({ name }: Agent, index: number): TemplateResult =>
      html`<div id=${optionId(index)} role="option" aria-selected=${index === active} @click=${() => this.#pick(index)}>
        ${avatar(name, voice)}<bdi>${voice.name(name)}</bdi><bdi class="muted">${voice.role(name)}</bdi>
      </div>`;
    return html`<div part="mentions" id="mentions" class="mentions" role="listbox" aria-label=${voice.strings.people} @mousedown=${keepFocus}>
      ${candidates.map(option)}
    </div>`;
  }

  #pick(index: number): void {
    const completion = this.#completion;
    const agent = completion?.candidates[index];
    if (agent) this.replace(mentionOf(agent), completion.from, completion.to);
  }

  #show(completion: Completion | undefined): void {
    this.#completion = completion;
    this.host.requestUpdate();
  }
}

function optionId(index: number): string {
  return `mention-${index}`;
}

function completionAt(text: string, caret: number, agents: readonly Agent[]): Completion | undefined {
  const typed = UNFINISHED_MENTION.exec(text.slice(Math.max(0, caret - LONGEST_NAME), caret))?.[1];
  if (typed === undefined) return undefined;
  const key = nameKey(typed);
  const candidates = agents
    .filter((agent) => spellings(agent).some((name) => nameKey(name).startsWith(key)))
    .slice(0, MAX_CANDIDATES);
  return candidates.length > 0 ? { from: caret - typed.length - 1, to: caret, candidates, active: 0 } : undefined;
}

function spellings(agent: Agent): string[] {
  return [agent.name, displayName(agent), ...`${agent.name} ${displayName(agent)}`.split(/\s+/)];
}

/** A mention is one word, and `HeadChef` is the same name as `Head Chef`. */
function mentionOf(agent: Agent): string {
  return `@${agent.name.replace(/[^\p{L}\p{M}\p{N}_]/gu, "")} `;
}
