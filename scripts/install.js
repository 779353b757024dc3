// Plain JavaScript, because it runs before anything that could compile TypeScript is installed.
import { execSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";

const installed = "node_modules/.package-lock.json";
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync("package-lock.json").mtimeMs) {
  execSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit" });
}
