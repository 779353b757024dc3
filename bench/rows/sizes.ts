import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../scripts/entries.js";
import { bundle, sizeOf } from "../bundle.js";
import { heading, kB, row, verdict } from "../report.js";
import { type MappedScript, sizeProfile } from "../size-profile.js";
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
  console.log(sizeProfile(app));

  heading("parse alone (gzip)");
  const parse = await bundle("apps/parse");
  verdict("the size in kB", sizeOf(parse) / 1000, SIZE_TARGETS.parse);
  console.log(sizeProfile(parse));

  heading("The embed: all that loads before the first message shows (gzip)");
  const embed = await firstScripts(setting);
  row("playbook-rooms", kB(sizeOf(embed)), `in ${embed.length} of its scripts`);
  if (setting.peers) row("deep-chat", kB(sizeOf(await bundle("peers/deep-chat"))), "the UI only");
  verdict("the size in kB", sizeOf(embed) / 1000, SIZE_TARGETS.embed);
  console.log(sizeProfile(embed));
}

/** The scripts of the embed that a browser has fetched by the time it shows the first message. */
async function firstScripts({ stage }: Setting): Promise<MappedScript[]> {
  const read = (path: string): string => readFileSync(fromRoot(`dist${path}`), "utf8");
  const names = readdirSync(fromRoot("dist/embed")).filter((name) => name.endsWith(".js"));
  for (const path of names.map((name) => `/embed/${name}`)) stage.files.set(path, read(path));
  stage.files.set("/hello.pb", readFileSync(fromRoot("bench/apps/hello.pb")));
  const fetched = await stage.measure({ path: "/embed/playbook-rooms.js" }, "firstMessage");
  return fetched
    .filter((path) => path.startsWith("/embed/"))
    .map((path) => ({
      code: read(path),
      // A script that only passes on what others export has no map.
      map: existsSync(fromRoot(`dist${path}.map`)) ? JSON.parse(read(`${path}.map`)) : null,
    }));
}
