// The build leaves parts of micromark and yaml out. Other tests run the source, which has them whole.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "playbook-rooms";
import { expect, test } from "vitest";
import { installedProject } from "../support/package.js";

const SCALARS = `---
plain: two
  lines
single: 'it''s'
double: "a\\tb\\u00e9"
literal: |
  one
  two
folded: >-
  one
  two
anchored: &a [1, { b: 2 }]
aliased: *a
---
# Host
<div>
- <b>bold</b>
</div>
`;

test("the built parser reads what the source reads", async () => {
  const built = await import(
    pathToFileURL(join(await installedProject(), "node_modules/playbook-rooms/dist/index.js")).href
  );
  const playbooks = ["examples", "templates"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith(".pb"))
      .map((file) => readFileSync(join(folder, file), "utf8")),
  );
  expect(playbooks).not.toEqual([]);
  expect(built.parse(SCALARS).program.metadata).toMatchObject({ literal: "one\ntwo\n", folded: "one two" });
  for (const text of [SCALARS, '---\na: "\\q"\n---\n# Host', ...playbooks])
    expect(built.parse(text)).toEqual(parse(text));
});
