import { html, type TemplateResult } from "lit";

export interface Fields {
  /** Empty when the form has no such field. */
  text(name: string): string;
  all(name: string): string[];
}

export function submitting(use: (fields: Fields) => unknown): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement);
    use({ text: (name) => String(data.get(name) ?? "").trim(), all: (name) => data.getAll(name).map(String) });
  };
}

export function field(label: string, control: TemplateResult): TemplateResult {
  return html`<label class="field"><span>${label}</span>${control}</label>`;
}

export function choice(name: string, options: [value: string, label: string][], chosen?: string): TemplateResult {
  return html`<select name=${name}>
    ${options.map(([value, label]) => html`<option value=${value} ?selected=${value === chosen}>${label}</option>`)}
  </select>`;
}
