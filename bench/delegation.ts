// What a queued delegation costs among 10,000, against among 1,000. Run: npx tsx bench/delegation.ts
import { openRoom, parse, tool } from "playbook-rooms";

const ROUNDS = 5;
const { program } = parse("# Clerk\nFiles things.");

/** Microseconds for each task, from `delegate` to its result. All are queued, at mixed priorities, before any runs. */
async function costEach(count: number): Promise<number> {
  const room = await openRoom({ program, tools: { file: tool({ description: "File it", run: () => "Filed" }) } });
  await room.pause();
  const began = performance.now();
  const tasks = Array.from({ length: count }, (_, n) => room.delegate(`File ${n}`, { to: "file", priority: n % 7 }));
  await room.resume();
  await Promise.all(tasks);
  const cost = ((performance.now() - began) * 1000) / count;
  await room.close();
  return cost;
}

const median = (costs: number[]): number => costs.toSorted((a, b) => a - b)[Math.floor(costs.length / 2)] ?? Number.NaN;

await costEach(3000);
const small: number[] = [];
const large: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  small.push(await costEach(1000));
  large.push(await costEach(10_000));
}
console.log(` 1,000 tasks: ${median(small).toFixed(0)} µs each`);
console.log(`10,000 tasks: ${median(large).toFixed(0)} µs each`);
console.log(`Ratio of the medians of ${ROUNDS} rounds: ${(median(large) / median(small)).toFixed(2)}`);
