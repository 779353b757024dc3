import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureChromium } from "../../scripts/chromium.js";
import { ensureFirefox } from "../../scripts/firefox.js";
import { installNatsServer } from "../../scripts/nats/binary.js";

/** Runs once, before the test files, so that they do not race to install a browser or a server. */
export default function setup() {
  process.env.CHROMIUM_PATH = ensureChromium();
  process.env.FIREFOX_PATH = ensureFirefox();
  installNatsServer();
  const folder = mkdtempSync(join(tmpdir(), "playbook-rooms-"));
  process.env.TEST_RUN_FOLDER = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
