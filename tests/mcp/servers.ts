import { execFileSync, spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { ROOT } from "../support/browser.js";

const FASTMCP = "fastmcp==4.2.10";

function start(command: string, args: string[], path: string): Promise<{ url: string; close(): void }> {
  // The reference server has a tool that gives out its environment.
  const child = spawn(command, args, {
    cwd: ROOT,
    env: { PATH: process.env.PATH, SYSTEMROOT: process.env.SYSTEMROOT },
  });
  let output = "";
  return new Promise((resolve, reject) => {
    const read = (data) => {
      output += data;
      const port = /^port (\d+)\r?\n/m.exec(output)?.[1];
      if (port) resolve({ url: `http://127.0.0.1:${port}${path}`, close: () => child.kill("SIGKILL") });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", reject).on("exit", () => reject(new Error(`${args[0]} ended:\n${output}`)));
  });
}

export const referenceServer = (transport = "streamableHttp") =>
  start(process.execPath, ["tests/mcp/reference-server.mjs", transport], transport === "sse" ? "/sse" : "/mcp");

/** Needs Python 3.10 or later. The first run installs FastMCP under .cache. */
export function fastMcpServer() {
  const windows = process.platform === "win32";
  const folder = join(ROOT, ".cache", "fastmcp");
  const python = join(folder, windows ? "Scripts" : "bin", "python");
  const installed = join(folder, FASTMCP);
  if (!existsSync(installed)) {
    execFileSync(windows ? "python" : "python3", ["-m", "venv", folder]);
    execFileSync(python, ["-m", "pip", "install", "--quiet", "--no-compile", FASTMCP]);
    writeFileSync(installed, "");
  }
  return start(python, ["tests/mcp/fastmcp_server.py"], "/mcp");
}

/** A route that stands before a real server. `admit` may answer instead, and `edit` may change the answer's headers. */
export const proxyTo =
  (url: string, { admit = () => true, edit = () => {} } = {}) =>
  (incoming, response) => {
    if (!admit(incoming, response)) return;
    const { host: _, ...headers } = incoming.headers;
    const forwarded = request(url, { method: incoming.method, headers }, (answer) => {
      edit(answer.headers);
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    forwarded.on("error", () => response.destroy());
    response.on("close", () => forwarded.destroy());
    incoming.pipe(forwarded);
  };
