import { expect } from "vitest";
import { SIZE_TARGETS } from "../../bench/rows/sizes.js";

/**
 * In kB of gzip. THESE MISS THEIR TARGETS: each is only a little above today's size, so that it cannot grow unnoticed.
 * docs/performance.md has the profiles. Remove one when its target is met.
 */
const CEILINGS_OF_MISSED_TARGETS = { app: 93.5, embed: 140.5 };

export function expectSize(name, bytes) {
  const [size, target, ceiling] = [bytes / 1000, SIZE_TARGETS[name], CEILINGS_OF_MISSED_TARGETS[name]];
  if (size > target) console.log(`MISSED: ${name} is ${size.toFixed(1)} kB of gzip, and its target is ${target}.`);
  expect(size).toBeGreaterThan(1);
  expect(size).toBeLessThanOrEqual(ceiling ?? target);
}
