import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import {
  exportSession,
  type SessionInfo,
  type SessionMetrics,
  type StoreMetrics,
  sessionMetrics,
  storeMetrics,
} from "playbook-rooms";
import { exampleOf } from "../examples.js";
import type { Studio } from "../studio.js";
import { alert, closeDialog, dialog, download, figures, fileButton, isOpen, openDialog } from "./controls.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** The saved sessions, as they were when the dialog opened or last changed them. */
export class Sessions {
  #list: SessionInfo[] = [];
  #overall?: StoreMetrics;
  #measured?: SessionMetrics;
  #deleting?: string;

  constructor(private readonly studio: Studio) {}

  render(): TemplateResult {
    const { studio } = this;
    const open = async (): Promise<void> => {
      await this.#refresh();
      openDialog("sessions");
    };
    const body = html`<div class="pane">
      ${isOpen("sessions") ? alert(studio) : nothing}
      ${this.#list.length === 0 ? html`<p>Each run is saved here, in this browser. There are none yet.</p>` : nothing}
      <ul class="sessions">
        ${repeat(
          this.#list,
          ({ id }) => id,
          (session) => this.#row(session),
        )}
      </ul>
      ${fileButton("Import a session…", ".json,application/json", (file) => this.#leaveAfter(studio.import(file)))}
      ${this.#overall?.goals ? html`<h3>All teams</h3>${metrics(this.#overall)}` : nothing}
    </div>`;
    return html`<button aria-haspopup="dialog" @click=${open}>Sessions</button>${dialog("sessions", "Saved sessions", body)}`;
  }

  #row({ id, events, updatedAt }: SessionInfo): TemplateResult {
    const { studio } = this;
    const measured = this.#measured?.id === id ? this.#measured : undefined;
    const deleting = this.#deleting === id;
    const exportIt = (): Promise<void> =>
      studio.attempt(async () => download(`${id}.json`, await exportSession(studio.store, id)));
    const measure = (): Promise<void> =>
      studio.attempt(async () => {
        this.#measured = measured ? undefined : await sessionMetrics(studio.store, id);
      });
    return html`<li aria-label=${id}>
      <div class="about">
        <strong>${exampleOf(id)?.title ?? "Session"} ${id === studio.place ? html`<span class="tag">open</span>` : nothing}</strong>
        <span>${WHEN.format(updatedAt)} · ${events} events · ${id}</span>
      </div>
      <div class="row">
        <button @click=${() => this.#leaveAfter(studio.show(id))}>Resume</button>
        <button @click=${() => this.#leaveAfter(studio.fork(id))}>Fork</button>
        <button @click=${exportIt}>Export</button>
        <button aria-expanded=${measured !== undefined} @click=${measure}>Metrics</button>
        <button class=${deleting ? "danger" : ""} @click=${() => this.#delete(id)}>${deleting ? "Delete for good" : "Delete"}</button>
      </div>
      ${measured ? metrics(measured) : nothing}
    </li>`;
  }

  async #delete(id: string): Promise<void> {
    const confirmed = this.#deleting === id;
    this.#deleting = id;
    if (!confirmed) return this.studio.onChange();
    await this.studio.delete(id);
    if (!this.studio.error) await this.#refresh();
  }

  async #leaveAfter(command: Promise<void>): Promise<void> {
    await command;
    if (!this.studio.error) closeDialog("sessions");
  }

  #refresh(): Promise<void> {
    const { studio } = this;
    this.#deleting = this.#measured = undefined;
    return studio.attempt(async () => {
      this.#list = await studio.store.list();
      // One damaged session must not keep the others from being listed, or itself from being deleted.
      this.#overall = await storeMetrics(studio.store).catch(() => undefined);
    });
  }
}

function metrics(of: SessionMetrics | StoreMetrics): TemplateResult {
  const ofTeams = {
    "Goals completed": `${of.completed} of ${of.goals}`,
    Abandoned: of.abandoned,
    Turns: of.turns,
    "Turns a task": of.turnsPerSubtask?.toFixed(1),
    Interventions: of.interventions,
    Answers: of.answers,
    "Average rating": of.averageRating?.toFixed(1),
  };
  const returned = "returnRate" in of ? `${Math.round(100 * (of.returnRate ?? 0))}%` : undefined;
  return figures({ ...(of.goals > 0 && ofTeams), Tokens: of.tokens, Visits: of.visits, "Came back": returned });
}
