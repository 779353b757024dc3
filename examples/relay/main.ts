import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { createRelay, type RelayConfig } from "./relay.js";

const [file] = process.argv.slice(2);
if (!file) {
  console.error("Usage: npx tsx examples/relay/main.ts <settings.json>. See examples/relay/README.md.");
  process.exit(2);
}
const { port = 8787, ...config }: RelayConfig & { port?: number } = JSON.parse(readFileSync(file, "utf8"));
const missing = (["secret", "origin", "recipients"] as const).filter((key) => !config[key]);
if (missing.length > 0) {
  console.error(`${file} lacks: ${missing.join(", ")}.`);
  process.exit(2);
}

const relay = createRelay(config).listen(port, "127.0.0.1", () => {
  console.log(`The relay listens on http://127.0.0.1:${(relay.address() as AddressInfo).port}`);
});
