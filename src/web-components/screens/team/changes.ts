import { diffLines } from "diff";
import { html, type TemplateResult } from "lit";
import type { ScreenView } from "../view.js";

/** Comparing takes time in the square of this many changed lines. */
const MAX_CHANGES = 2_000;

export function renderChanges(before: string, after: string, { words }: ScreenView): TemplateResult {
  const options = { stripTrailingCr: true, ignoreNewlineAtEof: true, maxEditLength: MAX_CHANGES };
  const parts = diffLines(before, after, options);
  if (!parts) return html`<p class="muted">${words.tooManyChanges}</p>`;
  return html`<div class="changes">
    ${parts.map(({ value, added, removed }) => {
      if (added) return html`<ins dir="auto"><span class="unseen">${words.added}</span>${value}</ins>`;
      if (removed) return html`<del dir="auto"><span class="unseen">${words.removed}</span>${value}</del>`;
      return html`<div dir="auto">${value}</div>`;
    })}
  </div>`;
}
