import { html, nothing, type TemplateResult } from "lit";
import type { Studio } from "../studio.js";

const dialogNamed = (id: string): HTMLDialogElement | null => document.querySelector(`dialog#${id}`);

export const openDialog = (id: string): void => dialogNamed(id)?.showModal();
export const closeDialog = (id: string): void => dialogNamed(id)?.close();
export const isOpen = (id: string): boolean => dialogNamed(id)?.open ?? false;

export function dialog(id: string, title: string, body: unknown): TemplateResult {
  return html`<dialog id=${id} aria-labelledby="${id}-title" closedby="any">
    <form method="dialog" class="title"><h2 id="${id}-title">${title}</h2><button>Close</button></form>
    ${body}
  </dialog>`;
}

export function alert({ error }: Studio): unknown {
  return error ? html`<p class="alert" role="alert">${error}</p>` : nothing;
}

/** A button that asks for a file. The same file can be chosen twice. */
export function fileButton(label: string, accept: string, use: (file: File) => unknown): TemplateResult {
  const choose = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) use(file);
    input.value = "";
  };
  return html`<label class="button">${label}<input type="file" class="unseen" accept=${accept} @change=${choose} /></label>`;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function figures(items: Record<string, string | number | undefined>): TemplateResult {
  return html`<dl class="figures">
    ${Object.entries(items).map(([name, value]) =>
      value === undefined ? nothing : html`<div><dt>${name}</dt><dd>${value.toLocaleString()}</dd></div>`,
    )}
  </dl>`;
}

export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
