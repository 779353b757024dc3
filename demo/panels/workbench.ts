import { html, nothing, type TemplateResult } from "lit";
import { Editor } from "../editor/editor.js";
import type { Studio } from "../studio.js";
import { journal, prompts, tokens } from "./inspector.js";
import { runAndWatch } from "./seats.js";

const TABS = ["Playbook", "Journal", "Prompts", "Tokens"] as const;

/** The editor, and behind it the inspector. */
export class Workbench {
  readonly editor: Editor;
  #tab: (typeof TABS)[number] = "Playbook";

  constructor(private readonly studio: Studio) {
    this.editor = new Editor(studio);
  }

  render(): TemplateResult {
    const { studio } = this;
    const editing = this.#tab === "Playbook";
    const tab = (name: (typeof TABS)[number]): TemplateResult => {
      const choose = (): void => {
        this.#tab = name;
        studio.onChange();
      };
      return html`<button aria-pressed=${name === this.#tab} @click=${choose}>${name}</button>`;
    };
    return html`<section class="workbench" aria-label="Playbook and inspector">
      <div class="bar">
        <div class="tabs">${TABS.map(tab)}</div>
        <button class="primary run" title="Starts a new session (Ctrl+Enter)" ?disabled=${!studio.parsed.program} @click=${() => runAndWatch(studio)}>
          Run
        </button>
      </div>
      <div class="editor" ?hidden=${!editing}>${this.editor.view.dom}</div>
      ${editing ? this.#findings() : html`<div class="inspector" tabindex="0" role="group" aria-label=${this.#tab}>${this.#inspector()}</div>`}
    </section>`;
  }

  #inspector(): unknown {
    if (this.#tab === "Journal") return journal(this.studio);
    return this.#tab === "Prompts" ? prompts(this.studio) : tokens(this.studio.room);
  }

  #findings(): TemplateResult {
    const { parsed, room, inStep, example, text } = this.studio;
    const apart =
      text === ""
        ? "An export holds no playbook text, only what was made of it."
        : "The session runs other text. Run again to use this.";
    const verdict = !parsed.program
      ? "Fix the errors to run it."
      : parsed.diagnostics.length > 0
        ? "It can run."
        : "No problems.";
    return html`<div class="findings">
      <ul>
        ${parsed.diagnostics.map(
          (diagnostic) => html`<li>
            <button class=${diagnostic.severity} @click=${() => this.editor.goTo(diagnostic)}>
              <strong>Line ${diagnostic.line}</strong> ${diagnostic.message} <span>${diagnostic.fix}</span>
            </button>
          </li>`,
        )}
      </ul>
      <div class="verdict">
        <span role="status">${room && !inStep && (parsed.program || text === "") ? apart : verdict}</span>
        ${example && text !== example.source ? html`<button class="link" @click=${() => this.editor.replace(example.source)}>Reset</button>` : nothing}
      </div>
    </div>`;
  }
}
