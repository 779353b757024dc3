import { indexedDbStore, openRoom, parse, type Room } from "playbook-rooms";
import { EXAMPLES, type Example } from "./examples.js";
import { type Endpoint, Models } from "./models.js";

/** What the page shows, and all that can be done to it. The panels only render this and call it. */
export class Studio {
  example: Example = EXAMPLES[0];
  room?: Room;
  error?: string;
  readonly models: Models;

  readonly #store = indexedDbStore({ name: "playbook-rooms-demo" });
  #stops: (() => void)[] = [];
  #queue = Promise.resolve();

  constructor(private readonly onChange: () => void) {
    this.models = new Models(onChange);
  }

  /** Opens an example where it was left. */
  show(id: string): void {
    this.#enqueue(async () => {
      await this.#close();
      this.example = EXAMPLES.find((example) => example.id === id) ?? EXAMPLES[0];
      await this.#open();
    });
  }

  startOver(): void {
    this.#enqueue(async () => {
      await this.#close();
      await this.#store.delete(this.example.id);
      await this.#open();
    });
  }

  useModel(endpoint: Endpoint | undefined, key?: string): void {
    this.#enqueue(async () => {
      this.models.choose(endpoint, key);
      await this.#close();
      const room = await this.#open();
      if (room.state.status === "failed") await room.resume();
    });
  }

  #enqueue(task: () => Promise<void>): void {
    this.#queue = this.#queue.then(async () => {
      this.error = undefined;
      await task().catch((error: unknown) => {
        this.error = error instanceof Error ? error.message : String(error);
      });
      this.onChange();
    });
  }

  async #open(): Promise<Room> {
    const { id, source } = this.example;
    const { program, diagnostics } = parse(source);
    if (!program) throw new Error(diagnostics.map(({ line, message }) => `Line ${line}: ${message}`).join("\n"));
    const room = await openRoom({ id, program, store: this.#store, model: this.models.current() });
    this.room = room;
    // Another tab that starts over deletes the session from under this one.
    this.#stops = [room.on("change", this.onChange), this.#store.watch(id, (length) => length === 0 && this.show(id))];
    this.onChange();
    await room.start();
    return room;
  }

  async #close(): Promise<void> {
    const { room } = this;
    for (const stop of this.#stops.splice(0)) stop();
    this.room = undefined;
    await room?.close();
  }
}
