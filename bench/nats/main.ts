/** Rooms over NATS, on loopback: `npx tsx bench/nats/main.ts [single | cluster] [--rooms N] [--rate N]`. */
import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type JetStreamManager, jetstreamManager } from "@nats-io/jetstream";
import type { Message } from "playbook-rooms";
import { natsStore } from "playbook-rooms/nats";
import { connect, type NatsServer, startCluster, startServer, type User } from "../../scripts/nats/server.js";
import { Crowd } from "./crowd.js";
import { HOST, OPERATOR, PEOPLE, seatUser, type WorkerReport } from "./setting.js";

const TIME_LIMIT_MS = 8 * 60_000;
const SECONDS = 30;
const REST_SECONDS = 6;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rooms: { type: "string" }, rate: { type: "string" } },
});
const folder = mkdtempSync(join(tmpdir(), "playbook-rooms-bench-"));
const roomIds = (usual: number): string[] =>
  Array.from({ length: Math.min(Number(values.rooms) || usual, 5000) }, (_, index) => `room-${index}`);
const rateOr = (usual: number): number => Math.min(Number(values.rate) || usual, 2000);
const usersOf = (ids: string[]): User[] => [
  HOST,
  OPERATOR,
  ...ids.flatMap((id) => PEOPLE.map((as) => seatUser(id, as))),
];

function quantile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1] ?? Number.NaN;
}

function show(label: string, samples: number[]): void {
  const [median, p99, most] = [0.5, 0.99, 1].map((share) => quantile(samples, share).toFixed(1));
  const load = loadavg()[0]?.toFixed(1);
  console.log(
    `${label}: median ${median} ms, p99 ${p99} ms, most ${most} ms (${samples.length} samples, load ${load})`,
  );
}

async function startWorkers(servers: NatsServer[]): Promise<ChildProcess[]> {
  const workers: ChildProcess[] = [];
  while (workers.length < 2) {
    const urls = servers.map(({ url }) => url);
    const worker = fork(new URL("worker.ts", import.meta.url), urls, { execArgv: ["--import", "tsx", "--expose-gc"] });
    await once(worker, "message");
    workers.push(worker);
  }
  return workers;
}

function reportsOf(workers: ChildProcess[]): Promise<WorkerReport[]> {
  for (const worker of workers) worker.send("report");
  return Promise.all(workers.map(async (worker) => (await once(worker, "message"))[0]));
}

function total(reports: WorkerReport[], key: keyof WorkerReport): number {
  return reports.reduce((sum, report) => sum + report[key], 0);
}

/** A publish and its acknowledgement, from this process, over and over until `busy` settles. */
async function bareRoundTrips(manager: JetStreamManager, busy: Promise<unknown>): Promise<number[]> {
  const samples: number[] = [];
  const over = busy.then(() => true);
  while (!(await Promise.race([over, sleep(20)]))) {
    const began = performance.now();
    await manager.jetstream().publish("bare", "x".repeat(110));
    samples.push(performance.now() - began);
  }
  return samples;
}

async function finish(crowd: Crowd, servers: NatsServer[], workers: ChildProcess[]): Promise<void> {
  const urls = servers.map(({ url }) => url);
  const connection = await connect(urls, HOST);
  const store = natsStore(connection);
  const totals = await crowd.audit(
    async (id) => (await store.read(id)).filter(({ type }) => type === "message.posted") as unknown as Message[],
  );
  console.log("In every seat and journal:", totals);
  if (totals.lost || totals.repeated || totals.misordered) process.exitCode = 1;
  await Promise.all([crowd.leave(), connection.close()]);
  for (const worker of workers) worker.kill();
  await Promise.all(servers.map((server) => server.stop("SIGKILL")));
}

async function single(): Promise<void> {
  const [ids, rate] = [roomIds(1000), rateOr(100)];
  const server = await startServer({ folder: join(folder, "single"), users: usersOf(ids) });
  const operator = await connect(server.url, OPERATOR);
  const manager = await jetstreamManager(operator);
  await manager.streams.add({ name: "bare", subjects: ["bare"] });
  const workers = await startWorkers([server]);
  const serverBytes = (): number => Number(execFileSync("ps", ["-o", "rss=", "-p", `${server.pid}`])) * 1024;
  const [empty, emptyServer] = [await reportsOf(workers), serverBytes()];
  console.log(`\nnats-server ${operator.info?.version}: ${ids.length} rooms of 3 seats, ${rate} messages a second`);
  show("Bare JetStream round trip, with no rooms", await bareRoundTrips(manager, sleep(3000)));

  const crowd = new Crowd();
  const began = performance.now();
  await crowd.join([server.url], ids);
  console.log(`Everyone was seated after ${((performance.now() - began) / 1000).toFixed(1)} s`);
  await crowd.talk(ids.length, rate);
  const warm = await reportsOf(workers);
  await sleep(REST_SECONDS * 1000);
  const rested = await reportsOf(workers);
  const talking = crowd.talk(rate * SECONDS, rate);
  const [latencies, bare] = await Promise.all([talking, bareRoundTrips(manager, talking)]);
  show("From one seat to another", latencies);
  show("Bare JetStream round trip, meanwhile", bare);
  console.log(`Ratio of the medians: ${(quantile(latencies, 0.5) / quantile(bare, 0.5)).toFixed(1)}`);

  const full = await reportsOf(workers);
  const perRoom = (bytes: number): string => `${Math.round(bytes / ids.length / 1000)} kB`;
  const growth = (key: "heap" | "rss"): string => perRoom(total(full, key) - total(empty, key));
  const restMs = (total(rested, "cpuMs") - total(warm, "cpuMs")) / REST_SECONDS;
  const messageMs = (total(full, "cpuMs") - total(rested, "cpuMs") - restMs * SECONDS) / (rate * SECONDS);
  console.log(
    `Workers' processor time: ${restMs.toFixed(0)} ms a second at rest, ${messageMs.toFixed(2)} ms a message`,
  );
  console.log(`Rooms by worker: ${full.map(({ rooms }) => rooms).join(" and ")}`);
  console.log(`For each room: ${growth("heap")} of heap and ${growth("rss")} resident in its worker`);
  const stored = (await manager.streams.info("rooms_journal")).state.bytes;
  console.log(
    `For each room: ${perRoom(serverBytes() - emptyServer)} resident in the server, ${perRoom(stored)} stored`,
  );

  setTimeout(() => workers[0]?.kill("SIGKILL"), 2000);
  show("While one worker is killed", await crowd.talk(rate * 15, rate));
  await operator.close();
  await finish(crowd, [server], workers);
}

async function cluster(): Promise<void> {
  const [ids, rate] = [roomIds(100), rateOr(50)];
  const servers = await startCluster(3, { folder: join(folder, "cluster"), users: usersOf(ids) });
  const urls = servers.map(({ url }) => url);
  const workers = await startWorkers(servers);
  const crowd = new Crowd();
  await crowd.join(urls, ids);
  const operator = await connect(urls, OPERATOR);
  console.log(`\nThree of nats-server ${operator.info?.version}: ${ids.length} rooms, ${rate} messages a second`);
  show("From one seat to another", await crowd.talk(rate * 10, rate));

  const { cluster } = await (await jetstreamManager(operator)).streams.info("rooms_journal");
  const leader = servers[Number(cluster?.leader?.split("-")[1])];
  if (!leader) throw new Error("The journal's stream has no leader.");
  setTimeout(() => leader.stop("SIGKILL"), 2000);
  show("While the journal's leader is killed", await crowd.talk(rate * 20, rate));
  show("On the two that are left", await crowd.talk(rate * 10, rate));
  await operator.close();
  await finish(crowd, servers, workers);
}

process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
process.on("SIGINT", () => process.exit(1)).on("SIGTERM", () => process.exit(1));
setTimeout(() => {
  console.error("Out of time.");
  process.exit(1);
}, TIME_LIMIT_MS).unref();
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
if (positionals[0] !== "cluster") await single();
if (positionals[0] !== "single") await cluster();
