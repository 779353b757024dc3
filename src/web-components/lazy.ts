import type { ReactiveControllerHost } from "lit";
import { action, problemNotice } from "./notice.js";
import { type Problem, problemOf } from "./problem.js";
import type { Strings } from "./strings.js";

/** A part of an element that most pages never show, and so is fetched when one first does. */
export class Lazy<Part> {
  part?: Part;
  problem?: Problem;
  #loading?: Promise<void>;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly create: () => Promise<Part>,
  ) {}

  async load(): Promise<Part | undefined> {
    this.#loading ??= this.#fetch();
    await this.#loading;
    return this.part;
  }

  /** Why it could not be fetched, if it could not. */
  notice(strings: Strings): unknown {
    const retry = (): unknown => {
      this.#loading = this.problem = undefined;
      return this.load();
    };
    return this.problem && problemNotice(this.problem, strings, action(strings.tryAgain, retry));
  }

  async #fetch(): Promise<void> {
    try {
      this.part = await this.create();
    } catch (error) {
      this.problem = problemOf(error);
    }
    this.host.requestUpdate();
  }
}
