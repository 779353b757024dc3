/** A link carries its credentials after the `#`, which a browser never sends to a server. */
export interface Ticket {
  /** Of NATS, on the machine that serves the page. */
  port: number;
  user: string;
  password: string;
  id: string;
}

export interface SeatTicket extends Ticket {
  as: string;
}

export interface HostTicket extends Ticket {
  seats: SeatTicket[];
}

export function linkTo(page: string, ticket: SeatTicket | HostTicket): string {
  const bytes = new TextEncoder().encode(JSON.stringify(ticket));
  // A chat app would take a final "=" for punctuation.
  return `${page}#${btoa(String.fromCharCode(...bytes)).replaceAll("=", "")}`;
}

export function ticketIn<Kind extends Ticket>(hash: string): Kind | undefined {
  try {
    const bytes = Uint8Array.from(atob(hash.slice(1)), (character) => character.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}
