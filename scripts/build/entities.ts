import type { Plugin } from "vite";

const MODULE = "decode-named-character-reference";

/** What writers of Markdown escape. Any other named entity stays as it was typed. */
const REPLACEMENT = `
const NAMED = new Map([["amp", "&"], ["lt", "<"], ["gt", ">"], ["quot", '"'], ["apos", "'"], ["nbsp", "\\u00a0"]]);
export const decodeNamedCharacterReference = (name) => NAMED.get(name) ?? false;
`;

/** micromark decodes entities with a 12 kB table, or else with `innerHTML` on an element that it makes on import. */
export function withoutEntityTable(): Plugin {
  return {
    name: "without-entity-table",
    enforce: "pre",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: (id) => (id === `\0${MODULE}` ? REPLACEMENT : undefined),
  };
}
