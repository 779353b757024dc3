/** `npm run devices`: a local NATS server, a host, and a join link for each person of a playbook. */
import { createHash, createHmac, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { formatDiagnostic, loadProgram, openRoom, type Program } from "playbook-rooms";
import { hostPermissions, hostRoom, natsStore, seatPermissions } from "playbook-rooms/nats";
import { openaiModel } from "playbook-rooms/openai";
import { type HostTicket, linkTo, type SeatTicket } from "../../demo/devices/tickets.js";
import { messageOf } from "../../src/core/errors.js";
import { serveDemo } from "../demo-server.js";
import { fromRoot } from "../entries.js";
import { defaultModelFile } from "../model/index.js";
import { openBrowser } from "../open-browser.js";
import { connect, startServer, type User } from "./server.js";

const USAGE = `Usage: npm run devices -- [playbook.pb] [options]

  --listen ADDRESS   Where the pages and NATS listen. Default: 127.0.0.1. Other devices need 0.0.0.0.
  --port NUMBER      The pages' port. Default: 5174.
  --endpoint URL     An OpenAI-compatible server, with its key in OPENAI_API_KEY. This command is then the host.
  --model NAME       The model there. Without these two, the host is a page, with a small model in it.
  --data FOLDER      Where sessions and credentials are kept. Default: .cache/devices.
  --no-open          Opens no browser.`;

const NATS_PORT = 9422;

async function readProgram(file: string): Promise<Program> {
  const { program, diagnostics } = await loadProgram(file, {
    resolve: (path) => (existsSync(path) ? readFileSync(path) : undefined),
  });
  for (const diagnostic of diagnostics) console.warn(formatDiagnostic(diagnostic));
  if (!program) throw new Error(`${file} cannot be run.`);
  return program;
}

/** Passwords come from a kept secret, so that links still work after a restart. */
function passwordsIn(folder: string): (user: string) => string {
  const file = join(folder, "secret");
  mkdirSync(folder, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, randomBytes(32), { mode: 0o600 });
  const secret = readFileSync(file);
  return (user) => createHmac("sha256", secret).update(user).digest("hex").slice(0, 32);
}

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { listen: text, port: text, endpoint: text, model: text, data: text, help: flag, "no-open": flag },
  });
  if (values.help) return console.log(USAGE);
  const { listen = "127.0.0.1", port = "5174", endpoint, model } = values;
  if (!/^\d+$/.test(port) || Number(port) > 65535 || !endpoint !== !model || positionals.length > 1)
    throw new Error(USAGE);
  // npm runs a script in the project's folder, wherever it was called from.
  const given = (path: string | undefined, fallback: string): string =>
    path ? resolve(process.env.INIT_CWD ?? ".", path) : fromRoot(fallback);
  const file = given(positionals[0], "demo/examples/team-meeting.pb");
  const folder = given(values.data, ".cache/devices");

  const program = await readProgram(file);
  // A session keeps its own program, so a changed file gets a new one.
  const id = `${basename(file, ".pb")}-${createHash("sha256").update(JSON.stringify(program)).digest("hex").slice(0, 8)}`;
  const declared = program.agents.filter(({ type }) => type === "Human").map(({ name }) => name);
  const passwordOf = passwordsIn(folder);
  const hostUser: User = { user: "host", password: passwordOf("host"), permissions: hostPermissions() };
  const people = (declared.length > 0 ? declared : ["User"]).map((as, index) => {
    const user = `seat-${index}`;
    return { as, user, password: passwordOf(`${id} ${user}`) };
  });
  const seatUsers = people.map(({ as, ...user }) => ({ ...user, permissions: seatPermissions({ id, as }) }));
  const natsPort = Number(port) === 0 ? 0 : NATS_PORT;
  const server = await startServer({ folder, users: [hostUser, ...seatUsers], host: listen, port: natsPort });

  const store = natsStore(await connect(server.url, hostUser));
  if (endpoint && model) {
    const remote = openaiModel({ baseURL: endpoint, model, apiKey: process.env.OPENAI_API_KEY });
    await (await hostRoom({ id, program, store, model: remote })).start();
  } else {
    await (await openRoom({ id, program, store })).close();
  }

  const pageModel = endpoint
    ? undefined
    : await defaultModelFile().catch((error: unknown) => void console.warn(`No model: ${messageOf(error)}`));
  const { url } = await serveDemo(pageModel, Number(port), join(folder, "site"), listen);
  const seats: SeatTicket[] = people.map((person) => ({ ...person, id, port: server.port }));
  const host: HostTicket = { user: hostUser.user, password: hostUser.password, id, port: server.port, seats };
  const hostLink = linkTo(`${url}devices/`, host);

  console.log(`\nThe studio is at ${url}. Ctrl+C stops everything.\n`);
  console.log(
    `${endpoint ? "The host runs here. A standby" : "The host"} (keep this link to yourself):\n  ${hostLink}\n`,
  );
  for (const seat of seats) console.log(`${seat.as}:\n  ${linkTo(`${url}devices/seat.html`, seat)}\n`);
  if (!/^(127\.|localhost$|::1$)/.test(listen))
    console.log("This has no TLS. Use it only on a network that you trust.");
  if (!values["no-open"]) await openBrowser(hostLink).catch((error: unknown) => console.warn(messageOf(error)));
}

// Exiting is what stops the server.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
await main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});
