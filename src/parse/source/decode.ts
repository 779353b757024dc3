export type Source = string | Uint8Array | ArrayBuffer;

/** Bytes 0x80 to 0x9f of Windows-1252. Some versions of Node decode that encoding as Latin-1. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Text from UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. */
export function decode(source: Source): string {
  if (typeof source === "string") return source.replace(/^\uFEFF+/, "");
  const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  const wide = utf16Of(bytes);
  if (wide) return decode(new TextDecoder(wide).decode(bytes));
  try {
    return decode(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    const body = bytes[0] === 0xef && bytes[1] === 0xbb ? bytes.subarray(3) : bytes;
    return Array.from(body, (byte) => WINDOWS_1252[byte - 0x80] ?? String.fromCharCode(byte)).join("");
  }
}

function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no mark: a playbook starts with an ASCII character, whose other byte is zero.
  if (bytes.length % 2 === 1) return undefined;
  return bytes[1] === 0 ? "utf-16le" : bytes[0] === 0 ? "utf-16be" : undefined;
}
