import { spawn } from "node:child_process";
import { messageOf } from "../src/core/errors.js";
import { ensureChromium, onPath } from "./chromium.js";
import { serveDemo } from "./demo-server.js";
import { defaultModelFile } from "./model/index.js";

const DEFAULT_PORT = 5173;

/** Gives whether the command started and did not fail. A browser that stays open never answers, which is as good. */
function launch(command: string, ...args: string[]): Promise<boolean> {
  return new Promise((resolve) => {
    const child = spawn(command, args, { stdio: "ignore", detached: true });
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
    child.unref();
  });
}

async function openBrowser(url: string): Promise<void> {
  if (process.platform === "darwin") return void launch("open", url);
  if (process.platform === "win32") return void launch("cmd", "/c", "start", "", url);
  if (!process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return console.log("There is no display here, so open it yourself.");
  if (onPath("xdg-open") && (await launch("xdg-open", url))) return;
  // Chromium refuses to run as root with its sandbox.
  await launch(ensureChromium(), ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), "--no-first-run", url);
}

const model = await defaultModelFile().catch((error: unknown) => {
  console.warn(`No model could be fetched (${messageOf(error)}). The demo still runs, best with an endpoint of yours.`);
  return undefined;
});
const { url } = await serveDemo(model, Number(process.env.PORT ?? DEFAULT_PORT));
console.log(`\nThe demo is at ${url}${model ? `, with ${model.name} in the page` : ""}. Ctrl+C stops it.`);
await openBrowser(url).catch((error: unknown) => console.warn(messageOf(error)));
