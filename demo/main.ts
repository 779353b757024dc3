import "playbook-rooms/elements";
import { html, nothing, render } from "lit";
import { gallery } from "./panels/gallery.js";
import { modelPicker } from "./panels/model-picker.js";
import { seats } from "./panels/seats.js";
import { revealRunningStep, source } from "./panels/source.js";
import { Studio } from "./studio.js";

const studio = new Studio(paint);

function paint(): void {
  const changed = "This example has changed since its session began. Start over to run the new text.";
  const alert = studio.error ?? (studio.room?.programChanged ? changed : undefined);
  const page = html`
    <header>
      <h1>playbook-rooms <span>A Markdown file, run as a live room of people and AI.</span></h1>
      ${modelPicker(studio)}
      <button @click=${() => studio.startOver()}>Start over</button>
    </header>
    ${gallery(studio)}
    ${alert ? html`<p class="alert" role="alert">${alert}</p>` : nothing}
    <main>${source(studio)}${seats(studio)}</main>
  `;
  render(page, document.body);
  revealRunningStep();
}

const followAddress = (): void => studio.show(location.hash.slice(1));
addEventListener("hashchange", followAddress);
followAddress();
