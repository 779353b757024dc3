import { readFileSync } from "node:fs";

/** The fenced examples of a Markdown page, with the test that says it runs each, if one does. */
export function examplesIn(file: string) {
  const fence = /^(?:<!-- run by (\S+) -->\n+)?(`{3,})(\w+)\n([\s\S]*?)^\2$/gm;
  return [...readFileSync(file, "utf8").matchAll(fence)].map(([, runBy, , language, code]) => ({
    runBy,
    language,
    code,
  }));
}
