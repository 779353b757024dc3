import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Agent } from "playbook-rooms";
import type { Studio } from "../studio.js";

export function seats({ room }: Studio): TemplateResult {
  const people = room?.agents.filter((agent) => agent.type === "Human") ?? [];
  const seat = ({
    name,
    metadata,
  }: Agent): TemplateResult => html`<section class="seat" aria-label="The seat of ${name}">
    <h2>${metadata.name ?? name}’s seat ${metadata.role ? html`<span>${metadata.role}</span>` : nothing}</h2>
    <pb-room .room=${room} as=${name}></pb-room>
  </section>`;
  return html`<div class="seats">${repeat(people, (person) => person.name, seat)}</div>`;
}
