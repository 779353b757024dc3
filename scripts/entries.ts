import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Alias } from "vite";

export interface Entry {
  /** What users import, such as `playbook-rooms/openai`. */
  specifier: string;
  /** The built file's name in `dist`, without `.js`. */
  name: string;
  source: string;
}

interface Manifest {
  name: string;
  exports: Record<string, string | { types: string; default?: string }>;
  dependencies: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export const fromRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const manifest: Manifest = JSON.parse(readFileSync(fromRoot("package.json"), "utf8"));

/** The package's entry points. Declarations mirror `src`, so the `types` of an export says where its source is. */
export function entries(): Entry[] {
  return Object.entries(manifest.exports).flatMap(([path, target]) => {
    if (typeof target === "string" || !target.default) return [];
    return {
      specifier: manifest.name + path.slice(1),
      name: target.default.replace(/^\.\/dist\/(.+)\.js$/, "$1"),
      source: fromRoot(target.types.replace(/^\.\/dist\/types\/(.+)\.d\.ts$/, "src/$1.ts")),
    };
  });
}

/** Lets code inside the project import the package by its public names, without building it. */
export function sourceAliases(): Alias[] {
  return entries().map(({ specifier, source }) => ({ find: new RegExp(`^${specifier}$`), replacement: source }));
}
