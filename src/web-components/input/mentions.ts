import { html, type TemplateResult } from "lit";
import { displayName, nameKey } from "../../core/names.js";
import type { Agent } from "../../core/program.js";
import { avatar } from "../people.js";
import type { Voice } from "../voice.js";

/** An `@` name that is being typed, and who it could become. */
export interface Completion {
  /** Where the `@` is, and where the caret is. */
  from: number;
  to: number;
  candidates: Agent[];
  active: number;
}

const MAX_CANDIDATES = 6;
const LONGEST_NAME = 80;
const UNFINISHED_MENTION = /(?<![\p{L}\p{N}])@([\p{L}\p{M}\p{N}_]*)$/u;

export function completionAt(text: string, caret: number, agents: readonly Agent[]): Completion | undefined {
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
export function mentionOf(agent: Agent): string {
  return `@${agent.name.replace(/[^\p{L}\p{M}\p{N}_]/gu, "")} `;
}

export function renderCompletion(completion: Completion, voice: Voice, pick: (agent: Agent) => void): TemplateResult {
  // The caret must stay in the text while a name is clicked.
  const keepFocus = (event: Event): void => event.preventDefault();
  return html`<div part="mentions" id="mentions" class="mentions" role="listbox" aria-label=${voice.strings.people} @mousedown=${keepFocus}>
    ${completion.candidates.map(
      (
        agent,
        index,
      ) => html`<div id="mention-${index}" role="option" aria-selected=${index === completion.active} @click=${() => pick(agent)}>
        ${avatar(agent.name, voice)}<bdi>${voice.name(agent.name)}</bdi><bdi class="muted">${voice.role(agent.name)}</bdi>
      </div>`,
    )}
  </div>`;
}
