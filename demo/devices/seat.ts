import "playbook-rooms/elements";
import { html, render } from "lit";
import { joinRoom } from "playbook-rooms/nats";
import { messageOf } from "../errors.js";
import { connect } from "./connect.js";
import { type SeatTicket, ticketIn } from "./tickets.js";

addEventListener("hashchange", () => location.reload());
const ticket = ticketIn<SeatTicket>(location.hash);
try {
  if (!ticket) throw new Error("This link is not whole. Ask for it again.");
  document.title = `${ticket.as}’s seat`;
  const room = await joinRoom(await connect(ticket), { id: ticket.id, as: ticket.as });
  render(html`<main><h1>${document.title}</h1><pb-room .room=${room}></pb-room></main>`, document.body);
} catch (error) {
  render(html`<main><p class="alert" role="alert">${messageOf(error)}</p></main>`, document.body);
}
