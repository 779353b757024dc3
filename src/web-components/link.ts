import { html, nothing } from "lit";
import type { Link } from "../core/link.js";
import { notice } from "./notice.js";
import type { Voice } from "./voice.js";

/** For a person on another device than the room: why nothing gets through, and what is waiting to. */
export function renderLink(link: Link | undefined, { strings }: Voice): unknown {
  if (!link) return nothing;
  const { status, waiting } = link;
  const unsent = html`<ul class="unsent" data-link=${status} aria-label=${strings.unsent}>
    ${waiting.map(({ text }) => html`<li><bdi>${text}</bdi></li>`)}
  </ul>`;
  return [
    waiting.length > 0 ? unsent : nothing,
    status === "live"
      ? nothing
      : notice({ tone: "warning", body: status === "offline" ? strings.offline : strings.noHost }),
  ];
}
