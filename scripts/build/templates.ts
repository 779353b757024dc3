import type { Plugin } from "vite";

/** The style sheets hold no `${}`, and no string in them has a space beside one of these marks. */
const tightCss = (css: string): string =>
  css
    .replace(/\/\*.*?\*\//gs, "")
    .replace(/\s*([{};,>])\s*/g, "$1")
    .replace(/(: |;(?=\}))/g, (mark) => (mark === ": " ? ":" : ""));

/** A minifier leaves template literals alone, so the elements' CSS and the indents of their HTML would be shipped. */
export function tightTemplates(): Plugin {
  return {
    name: "tight-templates",
    transform(code, id): { code: string; map: null } | undefined {
      if (!id.includes("/src/web-components/")) return undefined;
      const sameLines = (tight: string, css: string): string => `css\`${tight}\`${css.replace(/[^\n]/g, "")}`;
      const tight = code.replace(/css`([^`]*)`/g, (_, css: string) => sameLines(tightCss(css), css));
      // Lines stay where they are, which keeps the source map true but for columns.
      return { code: tight.replace(/^[ \t]+/gm, ""), map: null };
    },
  };
}
