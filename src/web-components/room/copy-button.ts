import { html, type TemplateResult } from "lit";
import { icon } from "../icons.js";
import type { Strings } from "../strings.js";

const CONFIRMATION_MS = 1500;

export function copyButton(text: string, strings: Strings): TemplateResult {
  const click = async (event: Event): Promise<void> => {
    const button = event.currentTarget as HTMLButtonElement;
    if (!(await copy(text))) return;
    const show = (copied: boolean): void => {
      button.toggleAttribute("data-copied", copied);
      button.setAttribute("aria-label", copied ? strings.copied : strings.copy);
    };
    show(true);
    setTimeout(() => show(false), CONFIRMATION_MS);
  };
  return html`<button class="quiet copy-button" aria-label=${strings.copy} title=${strings.copy} @click=${click}>
    ${icon("copy")}${icon("check")}
  </button>`;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain http has no `navigator.clipboard`.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}
