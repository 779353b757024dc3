/** Undoes what word processors, web pages and terminals do to typed text. Text in straight quotes is left exactly as it is. */
export function plainTyping(line: string): string {
  if (!/[^\t -~]/.test(line)) return line;
  let plain = "";
  let inside: "straight" | "curly" | undefined;
  let nested = 0;
  let previous = "";
  const withoutColours = line.replace(/(?!\t)\p{Cc}\[[\d;]*m/gu, "");
  for (const char of withoutColours.replace(/[“”"]{3}/g, '"""')) {
    const curly = /[“”„]/.test(char);
    if (inside === "straight") {
      if (char === '"' && previous !== "\\") inside = undefined;
      plain += char === "\u00a0" ? " " : char;
    } else if (!inside && (curly || char === '"')) {
      inside = curly ? "curly" : "straight";
      plain += '"';
    } else if (curly && ((char === "“" && previous === " ") || nested > 0)) {
      nested += char === "“" ? 1 : -1;
      plain += char;
    } else if (curly) {
      if (previous !== "\\") inside = undefined;
      plain += '"';
    } else {
      plain += /[‘’]/.test(char) ? "'" : /\p{Zs}/u.test(char) ? " " : /[\u200b\ufeff]/.test(char) ? "" : char;
    }
    previous = char;
  }
  return plain;
}
