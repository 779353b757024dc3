import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const AUGMENTATION = /^declare module "(\.[^"]+)\.js"/gm;

/**
 * Features add their events and state to the engine's interfaces with `declare module`. A user's compiler reads only
 * the declarations that it is led to, so each augmented file is made to import all that add to it.
 */
export function linkAugmentations(folder: string): void {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".d.ts"));
  for (const file of files.map((name) => join(folder, name))) {
    for (const [, specifier] of readFileSync(file, "utf8").matchAll(AUGMENTATION)) {
      const augmented = join(dirname(file), `${specifier}.d.ts`);
      const path = relative(dirname(augmented), file)
        .replaceAll("\\", "/")
        .replace(/\.d\.ts$/, ".js");
      appendFileSync(augmented, `import "./${path}";\n`);
    }
  }
}
