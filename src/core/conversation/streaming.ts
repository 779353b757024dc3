/** How a person sees a message that is still being written. */
import type { Agent } from "../program.js";
import type { Delta, Draft } from "../view.js";

/** Everyone else gets each message whole. */
export function watchesLive({ metadata, left }: Agent): boolean {
  const inSeat = (metadata.delivery_channel ?? "streaming") === "streaming";
  return inSeat && !left && metadata.streaming_enabled !== false && metadata.buffer_messages !== true;
}

/** Cuts one draft into deltas of a person's `streaming_chunk_size`, counted in characters as people see them. */
export class Chunker {
  readonly #characters = new Intl.Segmenter();
  readonly #size: number | undefined;
  #draft: Draft | undefined;
  #given = 0;

  constructor({ metadata }: Agent) {
    this.#size = typeof metadata.streaming_chunk_size === "number" ? metadata.streaming_chunk_size : undefined;
  }

  /** Takes the draft so far, and gives the chunks that are complete. */
  push(draft: Draft): Delta[] {
    this.#draft = draft;
    const characters = this.#waiting();
    // The next piece may extend the last character. With no size asked for, plain ASCII does not wait to find out.
    if (this.#size || /[^\t-~]$/.test(draft.text)) characters.pop();
    return this.#give(characters.slice(0, characters.length - (characters.length % (this.#size ?? 1))));
  }

  /** What is left when the message is complete. */
  flush(): Delta[] {
    return this.#give(this.#waiting());
  }

  #waiting(): string[] {
    return Array.from(this.#characters.segment(this.#draft?.text.slice(this.#given) ?? ""), ({ segment }) => segment);
  }

  #give(characters: string[]): Delta[] {
    const deltas: Delta[] = [];
    while (this.#draft && characters.length > 0) {
      const text = characters.splice(0, this.#size ?? 1).join("");
      this.#given += text.length;
      deltas.push({ id: this.#draft.id, from: this.#draft.from, text });
    }
    return deltas;
  }
}
