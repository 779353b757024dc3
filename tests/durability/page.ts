// Runs in the page. It counts the timers, listeners, channels and lock requests that are left open.
import * as rooms from "playbook-rooms";
import { openaiModel } from "playbook-rooms/openai";

const open = { timers: new Set(), listeners: new Set(), channels: new Set() };
const { setTimeout: after, clearTimeout: cancel, setInterval: every } = window;

for (const target of [window, document]) {
  const listen = target.addEventListener.bind(target);
  target.addEventListener = (type, listener, options) => {
    const entry = { type };
    open.listeners.add(entry);
    options?.signal?.addEventListener("abort", () => open.listeners.delete(entry));
    listen(type, listener, options);
  };
}

function counted(timer) {
  open.timers.add(timer);
  return timer;
}

function clear(timer) {
  open.timers.delete(timer);
  cancel(timer);
}

Object.assign(window, {
  setTimeout(callback, delay) {
    const timer = after(() => open.timers.delete(timer) && callback(), delay);
    return counted(timer);
  },
  setInterval: (callback, delay) => counted(every(callback, delay)),
  clearTimeout: clear,
  clearInterval: clear,
  BroadcastChannel: class extends BroadcastChannel {
    constructor(name) {
      super(name);
      open.channels.add(this);
    }
    close() {
      open.channels.delete(this);
      super.close();
    }
  },
  rooms,
  async leftOpen() {
    const { held = [], pending = [] } = (await navigator.locks?.query()) ?? {};
    const counts = Object.entries(open).map(([name, entries]) => [name, entries.size]);
    return { ...Object.fromEntries(counts), locks: held.length + pending.length };
  },
  /** Opens the one session as `room`. Its model and its tool say which tab they are called from. */
  async enter(source, baseURL, tab) {
    const pay = rooms.tool({ description: "Pay", run: async () => (await fetch(`/pay?${tab}`)).text() });
    window.room = await rooms.openRoom({
      id: "s",
      program: rooms.parse(source).program,
      store: rooms.indexedDbStore(),
      model: openaiModel({ baseURL, model: tab }),
      tools: { pay },
    });
    await window.room.start();
  },
});
