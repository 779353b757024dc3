import { html, nothing, type TemplateResult } from "lit";
import { type Agent, type Delivery, formatEmail, formatSms, type Room } from "playbook-rooms";
import { switchedOff } from "../simulated.js";

const MAX_SHOWN = 50;

/** The phone or the inbox of a person who is reached by SMS or email. */
export function device(room: Room, { name, metadata }: Agent): unknown {
  const channel = metadata.delivery_channel;
  if (channel !== "sms" && channel !== "email") return nothing;
  const [kind, address] = channel === "sms" ? ["phone", metadata.phone] : ["inbox", metadata.email];
  const received = room.seat(name).deliveries.filter(({ status }) => status === "sent");
  const toggle = (): unknown => switchedOff.delete(name) || switchedOff.add(name);
  return html`<div class="device ${kind}" role="group" aria-label="The simulated ${kind} of ${name}">
    <div class="device-bar">
      <h3>Simulated ${kind} <span>${address ?? nothing}</span></h3>
      <label title="Switch it off to see a delivery fail"><input type="checkbox" .checked=${!switchedOff.has(name)} @change=${toggle} />On</label>
    </div>
    <div class="screen" tabindex="0" role="group" aria-label="What the ${channel} handler got">
      ${received.length === 0 ? html`<p class="hint">What the <code>${channel}</code> handler gets shows here.</p>` : nothing}
      ${channel === "sms" ? html`<div>${received.slice(-MAX_SHOWN).map(textMessage)}</div>` : received.slice(-MAX_SHOWN).reverse().map(email)}
    </div>
  </div>`;
}

function textMessage(delivery: Delivery): TemplateResult {
  const { text, segments, encoding } = formatSms(delivery);
  return html`<p class="sms" dir="auto" title="${segments.length} × ${encoding}">${text}</p>`;
}

function email(delivery: Delivery): TemplateResult {
  const { subject, text } = formatEmail(delivery);
  return html`<div class="email"><strong dir="auto">${subject}</strong><p dir="auto">${text}</p></div>`;
}
