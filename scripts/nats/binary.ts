import { existsSync } from "node:fs";
import { installPackage, onPath } from "../system-packages.js";

/** Debian puts it where only root's PATH looks. */
const USUAL_PLACES = ["/usr/sbin/nats-server"];

function findNatsServer(): string | undefined {
  return (
    process.env.NATS_SERVER_PATH || onPath("nats-server") || onPath("nats-server.exe") || USUAL_PLACES.find(existsSync)
  );
}

/** Installs the system's package, if there is no server and we have the right to. */
export function installNatsServer(): void {
  if (findNatsServer()) return;
  console.log("No nats-server was found, so it is being installed.");
  installPackage("nats-server");
}

export function natsServerPath(): string {
  const path = findNatsServer();
  if (path && existsSync(path)) return path;
  throw new Error(
    `${path ? `NATS_SERVER_PATH is "${path}", but there is no such file` : "There is no nats-server here"}. ` +
      "Install version 2.9 or later, or set NATS_SERVER_PATH to its program:\n" +
      "  Debian or Ubuntu   sudo apt-get install nats-server\n" +
      "  macOS              brew install nats-server\n" +
      "  anywhere           https://github.com/nats-io/nats-server/releases",
  );
}
