import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";

const REPORT = ".cache/test-report.json";

const succeeds = (command: string, ...args: string[]): boolean =>
  spawnSync("npx", ["--no-install", command, ...args], { stdio: "inherit", shell: process.platform === "win32" })
    .status === 0;

mkdirSync(".cache", { recursive: true });
rmSync(REPORT, { force: true });

const checks = [succeeds("biome", "check", "--error-on-warnings", "."), succeeds("tsc", "--noEmit")];
const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${REPORT}`];
const testsPassed = succeeds("vitest", "run", ...reporters, ...process.argv.slice(2));

const report: { numPassedTests: number; numFailedTests: number } = JSON.parse(readFileSync(REPORT, "utf8"));
// A file that fails to load counts no failed test, but the run has failed all the same.
const failed = Math.max(report.numFailedTests, testsPassed ? 0 : 1) + checks.filter((passed) => !passed).length;
console.log(`${report.numPassedTests} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
