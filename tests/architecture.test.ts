import { readdirSync, readFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { dirname, join, normalize, sep } from "node:path";
import { expect, test } from "vitest";

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".d.ts"))
    .map((file) => join(folder, file));

function importsOf(file) {
  const text = readFileSync(file, "utf8").replace(/\/\*[\s\S]*?\*\//g, "");
  const statements = text.matchAll(
    /^(?:import|export)( type)?\s(?:[^;"]*?\sfrom\s)?"([^"]+)";|\bimport\("([^"]+)"\)/gm,
  );
  return [...statements].map(([, typeOnly, eager, lazy]) => {
    const name = eager ?? lazy;
    const path = name.startsWith(".") ? normalize(join(dirname(file), name)).replace(/\.js$/, ".ts") : undefined;
    return { name, path, typeOnly: Boolean(typeOnly) };
  });
}

function layerOf(path) {
  const [, first, second] = path.split(sep);
  if (first === "adapters") return `adapters/${second}`;
  return first.endsWith(".ts") ? "room" : first;
}

const BESIDE_CORE = ["parse", "humans", "agentic", "delegation", "storage"];
const ABOVE_ROOM = ["web-components", "testing", "adapters/nats", "adapters/vite"];

function mayImport(from, to) {
  if (from === to || to === "core") return true;
  if (from === "room") return BESIDE_CORE.includes(to);
  return ABOVE_ROOM.includes(from) && !ABOVE_ROOM.includes(to);
}

const sources = sourcesIn("src");

test("folders import only what lies below them, and nothing from Node", () => {
  const faults = sources.flatMap((file) =>
    importsOf(file)
      .filter(({ name, path }) =>
        path ? !mayImport(layerOf(file), layerOf(path)) : name.startsWith("node:") || builtinModules.includes(name),
      )
      .map(({ name }) => `${file} imports ${name}`),
  );
  expect(sources.flatMap(importsOf).length).toBeGreaterThan(sources.length);
  expect(faults).toEqual([]);
});

test("no module imports itself at run time, however indirectly", () => {
  const done = new Set();
  const cycles = [];
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (done.has(file) || !sources.includes(file)) return;
    done.add(file);
    for (const { path, typeOnly } of importsOf(file)) if (path && !typeOnly) visit(path, [...trail, file]);
  };
  for (const file of sources) visit(file, []);
  expect(cycles).toEqual([]);
});

test("the demo uses public entries only", () => {
  const reaching = sourcesIn("demo").filter((file) => importsOf(file).some(({ path }) => path?.startsWith("src")));
  expect(reaching).toEqual([]);
});

test("importing an entry starts nothing and leaves no global", async () => {
  const entries = [
    "index.ts",
    "testing/index.ts",
    ...readdirSync("src/adapters").map((name) => `adapters/${name}/index.ts`),
  ];
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
  const before = { globals: Object.keys(globalThis), timers: timers() };
  for (const entry of entries) await import(/* @vite-ignore */ join(process.cwd(), "src", entry));
  expect(Object.keys(globalThis)).toEqual(before.globals);
  expect(timers()).toBeLessThanOrEqual(before.timers);
});
