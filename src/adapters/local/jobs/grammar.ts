/** Grammars in llama.cpp's GBNF. They keep a small model from rambling into lists, scripts and the other side's lines. */

export function literal(text: string): string {
  return JSON.stringify(text);
}

export function oneOf(texts: readonly string[]): string {
  return `(${texts.map(literal).join(" | ")})`;
}

export interface ProseShape {
  most: number;
  /** The text must begin with one of these. */
  openings?: readonly string[];
  /** A sentence that comes before that opening, and how it must begin. */
  preamble?: readonly string[];
}

/** One paragraph of a few sentences. It may end after any of them: a model that is made to go on writes nonsense. */
export function prose({ most, openings, preamble }: ProseShape): string {
  const opening = openings ? oneOf(openings) : String.raw`[^.!?:\n"*\[( ]`;
  return String.raw`root ::= ${preamble ? `${oneOf(preamble)} rest " " ` : ""}${opening} rest (" " [^.!?:\n"*\[0-9 ] rest){0,${most - 1}}
rest ::= ([^.!?。！？:\n"\[] | "." [a-z0-9] | [0-9] ":" [0-9] | ("Mr" | "Mrs" | "Ms" | "Dr") ". ")* [.!?。！？]`;
}

/** A Markdown title, and any text under it. */
export const DOCUMENT = String.raw`root ::= "# " [^\n #*"\[] [^\n]{0,60} "\n\n" [^\n] .*`;
