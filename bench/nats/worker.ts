/** One worker, in a process of its own. It answers any message from its parent with what it holds. */
import { parse } from "playbook-rooms";
import { hostRooms, natsStore } from "playbook-rooms/nats";
import { connect } from "../../scripts/nats/server.js";
import { HOST, PLAYBOOK, type WorkerReport } from "./setting.js";

const urls = process.argv.slice(2);
const { program } = parse(PLAYBOOK);
const store = natsStore(await connect(urls, HOST), { replicas: urls.length, patienceMs: 40_000 });
const worker = await hostRooms({ store, optionsFor: () => ({ program }), onOpen: (room) => room.start() });

function cpuSoFar(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let collectingMs = 0;

function report(): void {
  const cpuMs = cpuSoFar() - collectingMs;
  globalThis.gc?.();
  collectingMs = cpuSoFar() - cpuMs;
  const { heapUsed, rss } = process.memoryUsage();
  process.send?.({ rooms: worker.rooms.length, heap: heapUsed, rss, cpuMs } satisfies WorkerReport);
}

process.on("message", report).on("disconnect", () => process.exit());
report();
