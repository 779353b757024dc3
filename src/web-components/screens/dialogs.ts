import { html, type LitElement, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { reportProblem } from "../events.js";
import { problemNotice } from "../notice.js";
import type { Problem } from "../problem.js";
import type { ScreenView } from "./view.js";

export interface Dialog {
  title: string;
  wide?: boolean;
  body(view: ScreenView): unknown;
}

/** The one modal dialog of a room. The browser keeps the focus inside it, and gives it back afterwards. */
export class Dialogs {
  #open?: Dialog;
  #problem?: Problem;
  #busy = false;

  constructor(private readonly host: LitElement) {}

  async show(dialog: Dialog): Promise<void> {
    this.#open = dialog;
    await this.refresh();
    this.#element?.showModal();
  }

  readonly close = (): void => this.#element?.close();

  /** Renders again, and then moves the focus to what `selector` finds in the dialog. */
  async refresh(selector?: string): Promise<void> {
    this.#problem = undefined;
    this.host.requestUpdate();
    await this.host.updateComplete;
    if (selector) this.#element?.querySelector<HTMLElement>(selector)?.focus();
  }

  /** A refused command leaves the dialog open, with the reason and all that was typed. */
  async run(command: () => Promise<unknown>, then: () => unknown = this.close): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await command();
      this.#problem = undefined;
      then();
    } catch (error) {
      this.#problem = reportProblem(this.host, error);
    }
    this.#busy = false;
    this.host.requestUpdate();
  }

  render(view: ScreenView): TemplateResult {
    const open = this.#open;
    const content = (dialog: Dialog): TemplateResult => html`
      <h2 id="dialog-title" dir="auto">${dialog.title}</h2>
      ${this.#problem ? problemNotice(this.#problem, view.words) : nothing}
      ${dialog.body(view)}
      <button class="quiet close" aria-label=${view.words.close} title=${view.words.close} @click=${this.close}>✕</button>
    `;
    return html`<dialog part="dialog" class=${open?.wide ? "wide" : ""} aria-labelledby="dialog-title" @close=${this.#onClose}>
      ${open ? keyed(open, content(open)) : nothing}
    </dialog>`;
  }

  get #element(): HTMLDialogElement | null {
    return this.host.renderRoot.querySelector("dialog");
  }

  readonly #onClose = (): void => {
    // The event comes late, perhaps after the next dialog has opened.
    if (this.#element?.open) return;
    this.#open = undefined;
    this.host.requestUpdate();
  };
}

export function formButtons(label: string, { dialogs, words }: ScreenView): TemplateResult {
  return html`<div class="row end">
    <button type="button" @click=${dialogs.close}>${words.cancel}</button><button class="primary">${label}</button>
  </div>`;
}
