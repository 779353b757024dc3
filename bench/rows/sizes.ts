import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../scripts/entries.js";
import { bundle, type Chunk, gzipped, sizeOf } from "../bundle.js";
import { heading, kB, row, verdict } from "../report.js";
import { type Setting, TEAMS, teamsIn } from "./setting.js";

/** In kB of gzip. */
export const SIZE_TARGETS = { app: 44, parse: 65, embed: 110 };

export async function sizes(setting: Setting): Promise<void> {
  heading("The application's JavaScript, lazy chunks included (gzip)");
  for (const name of teamsIn(setting)) {
    const chunks = await bundle(TEAMS[name]);
    row(name, kB(sizeOf(chunks)), `${kB(sizeOf(chunks.slice(0, 1)))} in its entry`);
  }
  const app = await bundle("apps/ours");
  verdict("the size in kB", sizeOf(app) / 1000, SIZE_TARGETS.app);
  profile(app);

  heading("parse alone (gzip)");
  const parse = await bundle("apps/parse");
  verdict("the size in kB", sizeOf(parse) / 1000, SIZE_TARGETS.parse);
  profile(parse);

  heading("The embed: all that loads before the first message shows (gzip)");
  const embed = await embedSize(setting);
  row("playbook-rooms", kB(embed));
  if (setting.peers) row("deep-chat", kB(sizeOf(await bundle("peers/deep-chat"))), "the UI only");
  verdict("the size in kB", embed / 1000, SIZE_TARGETS.embed);
}

async function embedSize({ stage }: Setting): Promise<number> {
  const scripts = readdirSync(fromRoot("dist/embed")).filter((name) => name.endsWith(".js"));
  for (const name of scripts) stage.files.set(`/embed/${name}`, readFileSync(fromRoot(`dist/embed/${name}`)));
  stage.files.set("/hello.pb", readFileSync(fromRoot("bench/apps/hello.pb")));
  const fetched = await stage.measure({ path: "/embed/playbook-rooms.js" }, "firstMessage");
  const own = fetched.filter((path) => path.startsWith("/embed/"));
  return own.reduce((sum, path) => sum + gzipped(stage.files.get(path) ?? ""), 0);
}

/** Shares out each chunk's size among its folders and libraries, by the length of their code. */
function profile(chunks: readonly Chunk[]): void {
  const parts = new Map<string, number>();
  for (const { code, modules } of chunks) {
    const all = Object.entries(modules);
    const scale = gzipped(code) / all.reduce((sum, [, { renderedLength }]) => sum + renderedLength, 0);
    for (const [id, { renderedLength }] of all) {
      const part =
        /.*(?:modules|vendor)\/(micromark|(?:core|adapters|@[^/]+)\/[\w-]+(?=\/)|[\w-]+)/.exec(id)?.[1] ?? "";
      parts.set(part, (parts.get(part) ?? 0) + renderedLength * scale);
    }
  }
  const large = [...parts].filter(([part, bytes]) => part && bytes >= 1000).sort(([, a], [, b]) => b - a);
  console.log(`  of which about: ${large.map(([part, bytes]) => `${part} ${kB(bytes)}`).join(", ")}`);
}
