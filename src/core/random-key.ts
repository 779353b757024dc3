/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomKey(): string {
  return [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
