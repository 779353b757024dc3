import { html, nothing, type TemplateResult } from "lit";
import type { Room, Step } from "playbook-rooms";
import type { Studio } from "../studio.js";

const KINDS: Record<Step["kind"], string> = {
  literal: "Runs as written, with no model",
  speak: "The model finds the words",
  ask: "Asks a person, and waits",
  judge: "The model decides",
  act: "The model acts, with tools",
};

/** The playbook, with each step's kind and the running steps lit. */
export function source({ example, room }: Studio): TemplateResult {
  // A session that began on an older text has other line numbers.
  const current = room?.programChanged ? undefined : room;
  const kinds = new Map(current ? stepsOf(current).map((step) => [step.line, step.kind]) : []);
  const running = new Set(current?.state.positions.map((position) => position.line));
  const line = (text: string, index: number): TemplateResult => {
    const kind = kinds.get(index + 1);
    return html`<li aria-current=${running.has(index + 1) ? "step" : "false"}>
      <code class=${text.startsWith("#") ? "heading" : kind ? "step" : "plain"} data-depth=${text.search(/\S|$/) / 2}>${highlight(text.trimStart())}</code>
      ${kind ? html`<span class="kind" data-kind=${kind} title=${KINDS[kind]}>${kind}</span>` : nothing}
    </li>`;
  };
  return html`<section class="source" aria-label="The playbook">
    <h2>The playbook <span>${example.id}.pb</span></h2>
    <div class="sheet" tabindex="0"><ol>${example.source.trimEnd().split("\n").map(line)}</ol></div>
  </section>`;
}

function stepsOf(room: Room): Step[] {
  const flatten = (steps: Step[]): Step[] => steps.flatMap((step) => [step, ...flatten(step.steps)]);
  return flatten(room.program.agents.flatMap((agent) => agent.playbooks).flatMap((playbook) => playbook.steps));
}

function highlight(text: string): unknown[] {
  return text.split(/(\$\w+)/).map((piece, index) => (index % 2 === 0 ? piece : html`<var>${piece}</var>`));
}

let lit: Element | undefined;

/** Brings a step into view when it starts to run, without moving the page. */
export function revealRunningStep(): void {
  const step = [...document.querySelectorAll<HTMLElement>('.sheet [aria-current="step"]')].at(-1);
  const sheet = step?.closest(".sheet");
  if (step && sheet && step !== lit) sheet.scrollTo({ top: step.offsetTop - sheet.clientHeight / 2 });
  lit = step;
}
