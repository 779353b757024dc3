import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { bundle, sizeOf } from "../../bench/bundle.js";
import { installedProject } from "../support/package.js";
import { expectSize } from "./limits.js";

let dist: string;

beforeAll(async () => {
  dist = join(await installedProject(), "node_modules/playbook-rooms/dist");
});

const modulesOf = (chunks) =>
  chunks.flatMap(({ modules }) => Object.keys(modules).filter((id) => modules[id].renderedLength > 0));

test("the benchmark's application stays under its ceiling, which misses the target, and has no parser", async () => {
  const chunks = await bundle("apps/ours", dist);
  expectSize("app", sizeOf(chunks));
  expect(modulesOf(chunks).filter((id) => /parse\/steps|micromark|yaml|web-components|fflate/.test(id))).toEqual([]);
});

test("parse alone meets its target, with no runtime or UI in it", async () => {
  const chunks = await bundle("apps/parse", dist);
  expectSize("parse", sizeOf(chunks));
  const modules = modulesOf(chunks);
  expect(modules.some((id) => id.includes("modules/parse/"))).toBe(true);
  expect(modules.filter((id) => /core\/(?:engine|jobs|turns)|storage|web-components|\/lit\b/.test(id))).toEqual([]);
});
