import { html, nothing, type TemplateResult } from "lit";
import type { OpenQuestion } from "../core/view.js";
import { icon } from "./icons.js";
import type { Voice } from "./voice.js";

const TONES = 6;

export function avatar(name: string, voice: Voice): TemplateResult {
  const agent = voice.agent(name);
  const human = agent?.type === "Human";
  // People take the tones from the first on and AIs from the last back, so that a small room repeats none.
  const peers = voice.agents.filter((other) => (other.type === "Human") === human);
  const place = agent ? peers.indexOf(agent) % TONES : 0;
  const tone = human ? place : TONES - 1 - place;
  return html`<span part="avatar" class="avatar ${human ? "" : "ai"}" data-tone=${tone} aria-hidden="true"
    >${human ? initials(voice.name(name)) : icon("spark")}</span
  >`;
}

function initials(name: string): string {
  const letters = name.split(/\s+/).map((word) => [...word][0]);
  return letters.slice(0, 2).join("").toUpperCase();
}

/** Lets the reader choose whose seat an element shows, when the page has not. */
export function seatPicker(
  current: string | undefined,
  questions: readonly OpenQuestion[],
  voice: Voice,
  choose: (name: string) => void,
): TemplateResult {
  const people = voice.agents.filter((agent) => agent.type === "Human");
  return html`<div part="seats" class="seats" role="group" aria-label=${voice.strings.speakingAs}>
    ${people.map(
      ({ name }) => html`<button aria-pressed=${name === current} @click=${() => choose(name)}>
        <bdi>${voice.name(name)}</bdi>
        ${
          questions.some((question) => question.to === name)
            ? html`<span class="dot" role="img" aria-label=${voice.strings.hasQuestion}></span>`
            : nothing
        }
      </button>`,
    )}
  </div>`;
}
