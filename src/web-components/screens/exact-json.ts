/** Invisible and direction-changing characters are spelled out, so that what is read is what would run. */
export function exactJson(value: unknown): string {
  const spelled = (character: string): string =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join("");
  return JSON.stringify(value ?? null, null, 2).replace(/[\p{Cf}\p{Zl}\p{Zp}\u007f-\u009f]/gu, spelled);
}
