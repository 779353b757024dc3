import type { Plugin } from "vite";

const neverMatching = (name: string): string =>
  `export const ${name} = { name: "${name}", tokenize: (_effects, _ok, nok) => nok };`;

/** By the end of a module's path. If a library moves one, the package only grows. */
const STAND_INS = {
  // Messages turn HTML off, and the parser never shows micromark a `<`.
  "/micromark-core-commonmark/lib/html-flow.js": neverMatching("htmlFlow"),
  "/micromark-core-commonmark/lib/html-text.js": neverMatching("htmlText"),
  // yaml's reader takes only the constants of `Scalar`, and makes no node.
  "/yaml/browser/dist/nodes/Node.js": "export class NodeBase {}",
  "/yaml/browser/dist/nodes/toJS.js": "export const toJS = (value) => value;",
};

/** Leaves out code of bundled libraries that never runs here, but that tree shaking cannot prove dead. */
export function withoutUnreachedCode(): Plugin {
  return {
    name: "without-unreached-code",
    enforce: "pre",
    load: (id) => Object.entries(STAND_INS).find(([path]) => id.endsWith(path))?.[1],
  };
}
