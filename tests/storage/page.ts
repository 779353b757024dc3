// Runs in the page. Intervals fire only on `tick()`, and whatever the store opens is counted.
import { indexedDbStore } from "playbook-rooms";
import { conformance, sharedConformance } from "./conformance.js";

const intervals = new Map<object, () => void>();
const channels = new Set<BroadcastChannel>();
const connections: IDBDatabase[] = [];

const open = indexedDB.open.bind(indexedDB);
indexedDB.open = (...args) => {
  const request = open(...args);
  request.addEventListener("success", () => connections.push(request.result));
  return request;
};

Object.assign(window, {
  indexedDbStore,
  store: indexedDbStore(),
  cases: { ...conformance, ...sharedConformance },
  connections,
  heard: [],
  outcome: (promise) =>
    promise.then(
      () => "ok",
      (error) => `${error.name} ${error.code}`,
    ),
  settle: (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    }),
  running: () => ({ intervals: intervals.size, channels: channels.size }),
  tick() {
    for (const callback of [...intervals.values()]) callback();
  },
  setInterval(callback) {
    const handle = {};
    intervals.set(handle, callback);
    return handle;
  },
  clearInterval: (handle) => intervals.delete(handle),
  BroadcastChannel: class extends BroadcastChannel {
    constructor(name) {
      super(name);
      channels.add(this);
    }
    close() {
      channels.delete(this);
      super.close();
    }
  },
});
