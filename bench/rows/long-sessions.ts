import { heading, interleaved, median, ratios, row, spread, verdict } from "../report.js";
import { type Setting, served } from "./setting.js";

const MESSAGES = 10_000;
const EVENTS = { "10,000 events": 10_000, "100,000 events": 100_000 };

export async function transcript({ stage, rounds, peers }: Setting): Promise<void> {
  const ours = { path: await served(stage, "apps/long-room"), profile: "transcript" };
  await stage.measure(ours, "fill", "long", "messages", MESSAGES);
  const names = peers ? (["playbook-rooms", "deep-chat"] as const) : (["playbook-rooms"] as const);
  const samples = await interleaved<"playbook-rooms" | "deep-chat", { longestMs: number; shownMs: number }>(
    names,
    rounds,
    async (name) => {
      const subject = name === "deep-chat" ? { path: await served(stage, "peers/deep-chat") } : ours;
      return stage.measure(subject, "transcript", "long", MESSAGES - 1);
    },
  );
  const longest = (name: keyof typeof samples): number[] => samples[name].map(({ longestMs }) => longestMs);

  heading("Opening 10,000 messages: the longest task, and the time until the last shows");
  for (const name of names) {
    const shown = samples[name].map(({ shownMs }) => shownMs);
    row(name, spread(longest(name), "ms", 0), spread(shown, "ms", 0));
  }
  if (peers) verdict("the ratio to deep-chat", median(ratios(longest("playbook-rooms"), longest("deep-chat"))), 0.1);
}

export async function resume({ stage, rounds }: Setting): Promise<void> {
  const subject = { path: await served(stage, "apps/long-room"), profile: "resume" };
  const names = Object.keys(EVENTS) as (keyof typeof EVENTS)[];
  for (const name of names) await stage.measure(subject, "fill", name, "events", EVENTS[name]);
  const samples = await interleaved(names, rounds, (name) => stage.measure(subject, "resume", name));
  const times = (name: keyof typeof EVENTS): number[] => samples[name].map(({ ms }) => ms);
  const heaps = (name: keyof typeof EVENTS): number[] => samples[name].map(({ bytes }) => bytes / 1e6);

  heading("Resuming from IndexedDB: time and heap");
  for (const name of names) row(name, spread(times(name), "ms", 0), spread(heaps(name), "MB"));
  verdict("the ratio of time", median(ratios(times("100,000 events"), times("10,000 events"))), 12);
  verdict("the ratio of memory", median(ratios(heaps("100,000 events"), heaps("10,000 events"))), 12);
}
