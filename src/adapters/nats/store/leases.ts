/**
 * Chooses the one host that runs a room.
 *
 * 1. A room's lease is a message that names its holder, replaced only by compare-and-append. It is never renewed.
 * 2. Another host takes it when it is vacant, or when its holder has gone silent.
 * 3. A room with no lease at all is at rest. A vacant one says that there may be work left, so workers take it up.
 * 4. A deposed host may run for a moment before it learns so. Compare-and-append keeps the journal whole meanwhile.
 */
import type { Peers } from "./peers.js";
import type { Streams } from "./streams.js";

export const VACANT = "";

/** The news of a lease can be lost while a cluster elects, so each is also read again after this many beats. */
const BEATS_BETWEEN_REVIEWS = 30;

/** Within one host, the first claim of each role is the one that holds. */
type Role = "effects" | "seats" | "worker";

interface Claim {
  role: Role;
  listener(held: boolean, holder: string): void;
  told?: boolean;
}

export class Leases {
  readonly #leases = new Map<string, Lease>();
  #answering = false;

  constructor(
    private readonly streams: Streams,
    private readonly peers: Peers,
  ) {}

  /**
   * Calls back with whether this claim holds, once that is known and then at each change. The last claim to withdraw
   * gives the lease up, and its promise resolves after one try at that.
   */
  claim(id: string, role: Role, listener: Claim["listener"]): (options?: { atRest: boolean }) => Promise<void> {
    if (!this.#answering) this.peers.answer();
    this.#answering = true;
    const lease = this.#leases.get(id) ?? new Lease(id, this.streams, this.peers, () => this.#leases.delete(id));
    this.#leases.set(id, lease);
    const claim: Claim = { role, listener };
    lease.claims.add(claim);
    void lease.review();
    return async ({ atRest } = { atRest: false }) => {
      if (!lease.claims.delete(claim)) return;
      lease.atRest = atRest;
      const reviewed = lease.review();
      if (this.streams.line.state === "up") await reviewed;
    };
  }
}

class Lease {
  readonly claims = new Set<Claim>();
  /** Whether giving it up leaves no work behind. */
  atRest = false;
  readonly #subject: string;
  readonly #stops: (() => void)[];
  #holder: string | undefined;
  #unwatch: (() => void) | undefined;
  #reviewing: Promise<void> | undefined;
  #outdated = false;
  #beatsToReview = BEATS_BETWEEN_REVIEWS * (1 + Math.random());

  constructor(
    private readonly id: string,
    private readonly streams: Streams,
    private readonly peers: Peers,
    onDone: () => void,
  ) {
    const { line, subjects } = streams;
    this.#subject = subjects.room("lease", id);
    this.#stops = [
      onDone,
      line.subscribe(subjects.room("leased", id), () => void this.review()),
      line.onChange(() => (line.state === "closed" ? this.#heldBy(VACANT) : void this.review())),
      line.every(peers.beatMs, () => --this.#beatsToReview <= 0 && void this.review()),
    ];
  }

  /** Brings the lease into line with the claims. It never rejects: after a failure the next beat tries again. */
  review(): Promise<void> {
    this.#outdated = true;
    this.#reviewing ??= this.#reviewUntilCurrent();
    return this.#reviewing;
  }

  async #reviewUntilCurrent(): Promise<void> {
    this.#beatsToReview = BEATS_BETWEEN_REVIEWS * (1 + Math.random());
    try {
      while (this.#outdated) {
        this.#outdated = false;
        await this.#step();
      }
      if (this.claims.size === 0) this.#end();
    } catch {
      // Reads and appends are what report a failing server.
      this.#beatsToReview = 1;
    }
    this.#reviewing = undefined;
  }

  async #step(): Promise<void> {
    const { streams, peers } = this;
    const stored = await streams.last("lease", this.#subject);
    const holder = stored?.string() ?? VACANT;
    if (this.claims.size === 0) {
      this.#holder = undefined;
      if (!stored || holder !== peers.self) return;
      if (!this.atRest) return void (await streams.append("lease", this.#subject, stored.seq, VACANT));
      await streams.remove("lease", stored.seq);
      // The server announces no removal. This has a standby look again, and does not read as a vacancy to workers.
      streams.line.publish(streams.subjects.room("leased", this.id), peers.self);
    } else if (holder === VACANT || peers.isSilent(holder)) {
      await streams.append("lease", this.#subject, stored?.seq ?? 0, peers.self);
      this.#outdated = true;
    } else {
      this.#heldBy(holder);
    }
  }

  #heldBy(holder: string): void {
    const held = holder === this.peers.self;
    if (holder !== this.#holder) {
      this.#unwatch?.();
      this.#unwatch = held || holder === VACANT ? undefined : this.peers.watch(holder, () => void this.review());
      this.#holder = holder;
    }
    const taken = new Set<Role>();
    for (const claim of [...this.claims]) {
      const holds = held && !taken.has(claim.role);
      taken.add(claim.role);
      if (holds === claim.told || !this.claims.has(claim)) continue;
      claim.told = holds;
      claim.listener(holds, holder);
    }
  }

  #end(): void {
    this.#unwatch?.();
    for (const stop of this.#stops.splice(0)) stop();
  }
}
