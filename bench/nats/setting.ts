import { hostPermissions, seatPermissions } from "playbook-rooms/nats";
import type { User } from "../../scripts/nats/server.js";

export const PEOPLE = ["Ana", "Bo", "Cy"];

/** Each message answers a question, so each also moves the playbook on and brings the next one. No model is used. */
export const PLAYBOOK = `${PEOPLE.map((name) => `# ${name}:Human`).join("\n")}
# Chair
## Round
meeting: true
required_attendees: [${PEOPLE.join(", ")}]
### Steps
- $round = 0
- While $round < 1000
${PEOPLE.map((name) => `  - Ask ${name} "What is next, ${name}?"`).join("\n")}
  - $round = $round + 1
`;

export const HOST: User = { user: "host", password: "host", permissions: hostPermissions() };
export const OPERATOR: User = { user: "operator", password: "operator" };

export function seatUser(id: string, as: string): User {
  return { user: `${id}-${as}`, password: as, permissions: seatPermissions({ id, as }) };
}

export interface WorkerReport {
  rooms: number;
  heap: number;
  rss: number;
  /** Processor time so far, less what these reports took. */
  cpuMs: number;
}
