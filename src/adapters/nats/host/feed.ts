import { randomKey } from "../../../core/random-key.js";
import { catchUp, difference } from "../patches.js";
import { markOf, type Projection, type Signal, type Update } from "../wire.js";
import { Allowance } from "./allowance.js";

/** A catch-up can be a whole conversation, in answer to a few bytes. */
const CATCH_UPS_PER_SECOND = 0.5;
const CATCH_UP_BURST = 10;

/** Keeps one person's devices in step with their projection. A device that misses a patch asks for a catch-up. */
export class Feed {
  readonly #key = randomKey();
  readonly #catchUps = new Allowance(CATCH_UPS_PER_SECOND, CATCH_UP_BURST);
  #count = 0;
  #sent: Projection;

  constructor(
    private readonly project: () => Projection,
    private readonly publish: (update: Update) => void,
  ) {
    this.#sent = project();
  }

  get #revision(): string {
    return `${this.#key}-${this.#count}`;
  }

  flush(): void {
    const [base, before] = [this.#revision, this.#sent];
    this.#sent = this.project();
    const patch = difference(before, this.#sent);
    if (!patch) return;
    this.#count++;
    this.publish({ type: "patch", base, revision: this.#revision, patch });
  }

  answer({ revision, messages, last }: Signal & { type: "here" }): void {
    // A device whose revision is this feed's own has patches on the way, or learns from the beat that it lost some.
    if (revision.startsWith(this.#key)) return this.publish({ type: "beat", revision: this.#revision });
    if (!this.#catchUps.take()) return;
    const agrees = last !== undefined && markOf(this.#sent.messages[messages - 1]) === last;
    const patch = catchUp(this.#sent, agrees ? messages : 0);
    this.publish({ type: "patch", after: agrees ? last : undefined, revision: this.#revision, patch });
  }
}
