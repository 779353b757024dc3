import { ensureChromium } from "../../scripts/chromium.js";

/** Runs once, before the test files, so that they do not race to install a browser. */
export function setup() {
  process.env.CHROMIUM_PATH = ensureChromium();
}
