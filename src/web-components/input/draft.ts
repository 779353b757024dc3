import { recall, remember } from "../remembered.js";

const ID_LENGTH = 16;

/** What a person has typed and not yet sent. It lasts as long as the tab. */
export class InputDraft {
  text: string;
  /** Sent with the text, so that a reload just after sending cannot lead to its being said twice. */
  id: string;

  constructor(readonly key: string | undefined) {
    const saved = (key && recall("sessionStorage", key)) || "";
    this.id = saved.slice(0, ID_LENGTH) || newId();
    this.text = saved.slice(ID_LENGTH);
  }

  write(text: string): void {
    this.text = text;
    this.id = newId();
    this.save();
  }

  /** Empties the draft for the next message. It stays saved until `save`, when the message is safely stored. */
  take(): { text: string; id: string } {
    const taken = { text: this.text, id: this.id };
    this.text = "";
    return taken;
  }

  save(): void {
    if (this.key) remember("sessionStorage", this.key, this.text && this.id + this.text);
  }
}

/** `crypto.randomUUID` is missing on a page served over plain http. */
function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_LENGTH / 2));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
