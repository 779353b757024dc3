import { type CSSResult, html, type LitElement, type TemplateResult } from "lit";

/** Adds styles to an element that has already been rendered. */
export function adopt({ shadowRoot }: LitElement, ...styles: CSSResult[]): void {
  const sheets = styles.flatMap(({ styleSheet }) => styleSheet ?? []);
  if (shadowRoot) shadowRoot.adoptedStyleSheets = [...shadowRoot.adoptedStyleSheets, ...sheets];
}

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

/** Invisible and direction-changing characters are spelled out, so that what is read is what would run. */
export function exactJson(value: unknown): string {
  const spelled = (character: string): string =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join("");
  return JSON.stringify(value ?? null, null, 2).replace(/[\p{Cf}\p{Zl}\p{Zp}\u007f-\u009f]/gu, spelled);
}

export function download(file: File): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
