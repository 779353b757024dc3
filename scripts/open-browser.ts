import { spawn } from "node:child_process";
import { ensureChromium } from "./chromium.js";
import { onPath } from "./system-packages.js";

/** Gives whether the command started and did not fail. A browser that stays open never answers, which is as good. */
function launch(command: string, ...args: string[]): Promise<boolean> {
  return new Promise((resolve) => {
    const child = spawn(command, args, { stdio: "ignore", detached: true });
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
    child.unref();
  });
}

export async function openBrowser(url: string): Promise<void> {
  if (process.platform === "darwin") return void launch("open", url);
  if (process.platform === "win32") return void launch("cmd", "/c", "start", "", url);
  if (!process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return console.log("There is no display here, so open it yourself.");
  if (onPath("xdg-open") && (await launch("xdg-open", url))) return;
  // Chromium refuses to run as root with its sandbox.
  await launch(ensureChromium(), ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), "--no-first-run", url);
}
