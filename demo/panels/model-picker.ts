import { html, nothing, type TemplateResult } from "lit";
import { type Models, PAGE_MODEL } from "../models.js";
import type { Studio } from "../studio.js";

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

const dialog = (): HTMLDialogElement | null => document.querySelector("dialog");

function summary({ endpoint, progress }: Models): TemplateResult {
  if (endpoint) return html`${endpoint.model} <span>at ${endpoint.baseURL}</span>`;
  if (progress?.phase === "downloading") {
    const total = progress.total || PAGE_MODEL.bytes;
    return html`${PAGE_MODEL.name} <span>${megabytes(progress.loaded)} of ${megabytes(total)}</span>
      <progress aria-label="Download" max=${total} value=${progress.loaded}></progress>`;
  }
  return html`${PAGE_MODEL.name} <span>${progress?.phase === "loading" ? "starting…" : "in this page"}</span>`;
}

export function modelPicker(studio: Studio): TemplateResult {
  const { endpoint } = studio.models;
  const useEndpoint = (event: SubmitEvent): void => {
    const form = event.currentTarget as HTMLFormElement;
    const field = (name: string): string => String(new FormData(form).get(name)).trim();
    studio.useModel({ baseURL: field("baseURL"), model: field("model") }, field("key"));
    (form.elements.namedItem("key") as HTMLInputElement).value = "";
  };
  return html`
    <button class="model" aria-haspopup="dialog" @click=${() => dialog()?.showModal()}>${summary(studio.models)}</button>
    <dialog aria-labelledby="model-title" closedby="any">
      <form method="dialog" class="title"><h2 id="model-title">Choose a model</h2><button>Close</button></form>
      <form method="dialog" @submit=${() => studio.useModel(undefined)}>
        <h3>In this page ${endpoint ? nothing : html`<span>in use</span>`}</h3>
        <p>
          ${PAGE_MODEL.name} (${megabytes(PAGE_MODEL.bytes)}) runs on this device and needs no key. It is very small, so expect plain
          words and the odd mistake.
        </p>
        ${endpoint ? html`<button class="primary">Use this model</button>` : nothing}
      </form>
      <form method="dialog" @submit=${useEndpoint}>
        <h3>On an OpenAI-compatible server ${endpoint ? html`<span>in use</span>` : nothing}</h3>
        <label>Endpoint <input name="baseURL" required placeholder="http://localhost:11434/v1" value=${endpoint?.baseURL ?? ""} /></label>
        <label>Model <input name="model" required value=${endpoint?.model ?? ""} /></label>
        <label>Key <input name="key" type="password" autocomplete="off" placeholder="Kept in memory only" /></label>
        <button class="primary">Use this server</button>
      </form>
    </dialog>
  `;
}
