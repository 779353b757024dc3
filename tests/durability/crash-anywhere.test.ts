import { deepStrictEqual } from "node:assert/strict";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Effects } from "../../src/core/engine/effects.js";
import { Runner } from "../../src/core/engine/runner.js";
import { OpenTransaction } from "../../src/core/engine/transaction.js";
import { SCENARIOS } from "./scenarios.js";
import { simulate } from "./simulate.js";

/** For a long run: `CRASH_SEEDS=100 npx vitest run tests/durability/crash-anywhere`. */
const seedsFor = ({ seeds = 2 }) =>
  Array.from({ length: Number(process.env.CRASH_SEEDS ?? seeds) }, (_, index) => index + 1);
const FAULTS = 6;

async function sameEnd(scenario, expected, conditions, label) {
  try {
    const run = await simulate(scenario, conditions);
    deepStrictEqual(run.outcome, expected);
    return run;
  } catch (error) {
    const kind = error.operator === "deepStrictEqual" ? "another outcome: " : "";
    throw new Error(`${kind}${error.message}\n(seed ${conditions.seed}, ${label})`, { cause: error });
  }
}

/** Kills the page once in each run: just after each batch, and just before the next, when its effects have begun. */
async function crashAnywhere(scenario, expected, seed) {
  const { batches } = await sameEnd(scenario, expected, { seed, faults: FAULTS }, "no crash");
  for (let batch = 1; batch <= batches; batch++) {
    for (const moment of batch < batches ? ["after", "before"] : ["after"]) {
      let left = 1;
      const diesAt = (stored, now) => stored === batch && now === moment && left-- > 0;
      const label = `killed with ${batch} batches stored, ${moment} a write`;
      expect((await sameEnd(scenario, expected, { seed, faults: FAULTS, diesAt }, label)).lives).toBe(2);
    }
  }
}

describe.each(Object.entries(SCENARIOS))("the %s scenario", (_name, scenario) => {
  const seeds = seedsFor(scenario);
  const undisturbed = async () => (await simulate(scenario)).outcome;

  test("does what it is meant to when nothing goes wrong", async () => {
    const outcome = await undisturbed();
    expect(outcome.acts).toEqual(scenario.acts);
    expect(outcome).toMatchSnapshot();
  });

  test.each(seeds)("a session comes to the same end wherever it is killed (seed %i)", async (seed) => {
    await crashAnywhere(scenario, await undisturbed(), seed);
  });

  test.each(seeds)("a session killed again and again, or led by two tabs, ends the same (seed %i)", async (first) => {
    const expected = await undisturbed();
    const diesAt = (_stored, _moment, random) => random() < 0.15;
    for (let seed = first * 100; seed < first * 100 + 10; seed++) {
      await sameEnd(scenario, expected, { seed, faults: FAULTS, diesAt }, "killed often");
      await sameEnd(scenario, expected, { seed, faults: FAULTS, rivals: true }, "two leaders");
    }
  });
});

describe("the simulation", () => {
  afterEach(() => vi.restoreAllMocks());

  /** Puts `broken` in the place of a method. It gets the real one first. */
  function replace(owner, method, broken) {
    const real = owner[method];
    vi.spyOn(owner, method).mockImplementation(function (...args) {
      return broken.call(this, real.bind(this), ...args);
    });
  }

  const BREAKS = {
    "forgets at a reload that a tool had started": [
      /^twice: pay/,
      () =>
        replace(Runner.prototype, "load", async function (load) {
          await load();
          await this.submit((tx) => {
            const started = [...tx.state.work.values()].filter((work) => work.started);
            for (const work of started) tx.emit({ type: "tool.restarted", work: work.id });
          });
        }),
    ],
    "acknowledges a message before it is stored": [
      /^lost/,
      () =>
        replace(Runner.prototype, "submit", function (submit, decide) {
          const storing = submit(decide);
          storing.catch(() => undefined);
          const tx = new OpenTransaction(structuredClone(this.state), this.features, this.bindings, this.now);
          return (async () => {
            const result = decide(tx);
            const said = tx.events.some(({ type }) => type === "receipt.kept");
            // It is then not there to be read back, so the answer is made up.
            if (said) this.state.messageById.set(result, tx.state.messageById.get(result));
            return said ? result : storing;
          })();
        }),
    ],
    "does not start unsettled effects again after a reload": [
      /^hang/,
      () => replace(Effects.prototype, "reconcile", (reconcile, ids) => ids && reconcile(ids)),
    ],
    "loses a tool's result": [
      /^unpaired/,
      () =>
        replace(OpenTransaction.prototype, "emit", (emit, event) =>
          emit(event.type === "turn.answered" ? { ...event, result: "" } : event),
        ),
    ],
    "takes a new idempotency key at every load": [
      /^twice: under another key/,
      () =>
        replace(Runner.prototype, "load", async function (load) {
          await load();
          this.state.key = String(Math.random());
        }),
    ],
  };

  test.each(Object.entries(BREAKS))("the simulation catches a runtime that %s", async (_name, [symptom, spoil]) => {
    const { playbook } = SCENARIOS;
    const { outcome } = await simulate(playbook);
    spoil();
    const everySeed = async () => {
      for (const seed of [1, 2, 3]) await crashAnywhere(playbook, outcome, seed);
    };
    await expect(everySeed()).rejects.toThrow(symptom);
  });
});
