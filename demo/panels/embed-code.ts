import { html, type TemplateResult } from "lit";
import { withoutSecrets } from "../models.js";
import { REFUND, toolsFor } from "../simulated.js";
import type { Studio } from "../studio.js";
import { dialog, download, openDialog } from "./controls.js";

const SCRIPT = "./playbook-rooms/dist/embed/playbook-rooms.js";
/** An HTML parser would take these for its own, even inside a script. */
const NOT_INLINE = /<\/script|<!--/i;

let outcome = "";

const attribute = (name: string, value: string | undefined): string =>
  value ? ` ${name}="${value.replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`)}"` : "";

const indented = (text: string, spaces: number): string => text.trimEnd().replace(/^(?=.)/gm, " ".repeat(spaces));

/** The page that runs the editor's playbook on the chosen model. It never holds a key. */
function embedCode({ text, models, parsed }: Studio): string {
  const { endpoint, url } = models.choice;
  const model =
    attribute("endpoint", withoutSecrets(endpoint?.baseURL)) +
    attribute("model", endpoint?.model ?? withoutSecrets(url));
  const element = NOT_INLINE.test(text)
    ? `<pb-room src="playbook.pb"${model}></pb-room>`
    : `<pb-room${model}>\n  <script type="text/playbook">\n${indented(text, 4)}\n  </script>\n</pb-room>`;

  const used = new Set(parsed.program?.agents.map(({ metadata }) => metadata.delivery_channel));
  const channels = ["sms", "email"].filter((name) => used.has(name));
  const bindings = [
    channels.length > 0 &&
      `channels: { ${channels.map((name) => `${name}: (push) => console.log(push)`).join(", ")} },`,
    toolsFor(parsed.program ?? {}).refund &&
      `tools: { refund: tool({ ...${JSON.stringify(REFUND)}, run: ({ euros }) => \`€\${euros} (simulated)\` }) },`,
  ].filter(Boolean);
  if (bindings.length === 0) return `<script type="module" src="${SCRIPT}"></script>\n${element}\n`;
  const script = `import { tool } from "${SCRIPT}";\n\n// Replace these stand-ins with your own services.
document.querySelector("pb-room").bindings = {\n${indented(bindings.join("\n"), 2)}\n};`;
  return `${element}\n<script type="module">\n${indented(script, 2)}\n</script>\n`;
}

export function embedButton(studio: Studio): TemplateResult {
  const code = embedCode(studio);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(code);
      outcome = "Copied.";
    } catch {
      outcome = "This browser would not copy it, so select it below.";
    }
    studio.onChange();
    openDialog("embed");
  };
  const body = html`<div class="pane">
    <p>
      <strong role="status">${outcome}</strong> Paste it into a UTF-8 page that has the package's folder beside it.
      ${NOT_INLINE.test(studio.text) ? "This playbook cannot stand inside HTML, so save it there too." : ""}
    </p>
    <textarea readonly rows="14" wrap="off" aria-label="Embed code" .value=${code}></textarea>
    <button @click=${() => download("playbook.pb", studio.text)}>Save playbook.pb</button>
  </div>`;
  return html`<button aria-haspopup="dialog" ?disabled=${!studio.parsed.program} @click=${copy}>Copy embed code</button>
    ${dialog("embed", "Put this room in your page", body)}`;
}
