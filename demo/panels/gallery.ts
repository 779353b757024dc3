import { html, type TemplateResult } from "lit";
import { EXAMPLES } from "../examples.js";
import type { Studio } from "../studio.js";

export function gallery(studio: Studio): TemplateResult {
  return html`<nav class="gallery" aria-label="Examples">
    ${EXAMPLES.map(
      (example) => html`<a href="#${example.id}" aria-current=${example === studio.example ? "page" : "false"}>
        <strong>${example.title}</strong><span>${example.summary}</span>
      </a>`,
    )}
  </nav>`;
}
