export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** The median, then the least and the most. */
export function spread(samples: readonly number[], unit: string, digits = 1): string {
  const [middle, least, most] = [median(samples), Math.min(...samples), Math.max(...samples)];
  return `${middle.toFixed(digits)} ${unit} (${least.toFixed(digits)} to ${most.toFixed(digits)})`;
}

/** Each round's own ratio, so that a slow minute weighs on both of its sides. */
export function ratios(samples: readonly number[], against: readonly number[]): number[] {
  return samples.map((sample, round) => sample / (against[round] ?? Number.NaN));
}

export const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;

export function heading(text: string): void {
  console.log(`\n${text}`);
}

export function row(name: string, ...cells: string[]): void {
  console.log(`  ${name.padEnd(18)}${cells.map((cell) => cell.padEnd(32)).join("")}`.trimEnd());
}

export function verdict(what: string, value: number, most: number): void {
  console.log(`  ${value <= most ? "met" : "MISSED"}: ${what} is ${Number(value.toFixed(2))}, target ${most}`);
}

type Sampler = <Name extends string, Sample>(
  names: readonly Name[],
  rounds: number,
  sample: (name: Name) => Promise<Sample>,
) => Promise<Record<Name, Sample[]>>;

/** Takes one sample of each in every round, and starts each round one further on. */
function inRounds(atOnce: boolean): Sampler {
  return async <Name extends string, Sample>(
    names: readonly Name[],
    rounds: number,
    sample: (name: Name) => Promise<Sample>,
  ) => {
    const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>;
    const take = async (name: Name): Promise<unknown> => samples[name].push(await sample(name));
    for (let round = 0; round < rounds; round++) {
      const first = round % names.length;
      const order = [...names.slice(first), ...names.slice(0, first)];
      if (atOnce) await Promise.all(order.map(take));
      else for (const name of order) await take(name);
    }
    return samples;
  };
}

export const interleaved = inRounds(false);
/** Begins a round's samples at once, for the stage to run by turns. */
export const together = inRounds(true);
