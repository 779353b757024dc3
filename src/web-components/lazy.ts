import type { LitElement } from "lit";
import { reportProblem } from "./events.js";
import { action, problemNotice } from "./notice.js";
import { notLoaded, type Problem } from "./problem.js";
import type { Strings } from "./strings.js";

/** A part of an element that most pages never show, and so is fetched when one first does. */
export class Lazy<Part> {
  part?: Part;
  #problem?: Problem;
  #loading?: Promise<void>;

  constructor(
    private readonly host: LitElement,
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
      this.#loading = this.#problem = undefined;
      return this.load();
    };
    return this.#problem && problemNotice(this.#problem, strings, action(strings.tryAgain, retry));
  }

  async #fetch(): Promise<void> {
    try {
      this.part = await this.create().catch(notLoaded);
    } catch (error) {
      this.#problem = reportProblem(this.host, error);
    }
    this.host.requestUpdate();
  }
}
