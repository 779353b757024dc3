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

/** Takes one sample of each in every round, and starts each round one further on. */
export async function interleaved<Name extends string, Sample>(
  names: readonly Name[],
  rounds: number,
  sample: (name: Name) => Promise<Sample>,
): Promise<Record<Name, Sample[]>> {
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>;
  for (let round = 0; round < rounds; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) samples[name].push(await sample(name));
  }
  return samples;
}
