import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** For each package manager, the argument lists that install packages. The names go after the last. */
const INSTALLERS: Record<string, string[][]> = {
  "apt-get": [["update"], ["install", "-y", "--no-install-recommends"]],
  dnf: [["install", "-y"]],
  zypper: [["--non-interactive", "install"]],
  pacman: [["-S", "--noconfirm"]],
  apk: [["add"]],
};

export function onPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command)).find(existsSync);
}

export function run(...[command = "", ...args]: string[]): void {
  spawnSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

/** What to put before a command to run it as root, if that can be done without a password. */
export function asRoot(): string[] | undefined {
  if (process.getuid?.() === 0) return [];
  return spawnSync("sudo", ["-n", "true"]).status === 0 ? ["sudo", "-n"] : undefined;
}

/** Does nothing without a known package manager and the right to use it. */
export function installPackage(name: string, alsoOnDebian: string[] = []): void {
  const prefix = asRoot();
  const [manager, steps] = Object.entries(INSTALLERS).find(([command]) => onPath(command)) ?? [];
  if (!prefix || !manager || !steps) return;
  const names = manager === "apt-get" ? [name, ...alsoOnDebian] : [name];
  for (const args of steps) run(...prefix, manager, ...args, ...(args === steps.at(-1) ? names : []));
}
