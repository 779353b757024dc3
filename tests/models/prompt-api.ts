/**
 * A scripted stand-in for the Prompt API, written from its specification. It is no model. It refers to nothing outside
 * itself, so that it can also be put in a page. A token is a word.
 */
export function installPromptApi({ replies = [], availability = "available", contextWindow = 4000, sees = true } = {}) {
  const sessions = [];
  const partsOf = (messages) => messages.flatMap(({ content }) => content);
  const tokensIn = (messages) => partsOf(messages).flatMap(({ value }) => String(value).split(" ")).length;
  const failure = (name) => new DOMException("", name);
  const hasImage = (list = []) => list.some(({ type }) => type === "image");

  globalThis.LanguageModel = class extends EventTarget {
    static async availability({ expectedInputs } = {}) {
      return hasImage(expectedInputs) && !sees ? "unavailable" : availability;
    }

    static async create({ initialPrompts = [], expectedInputs, signal } = {}) {
      signal?.throwIfAborted();
      if (availability !== "available") throw failure("NotAllowedError");
      if (initialPrompts.findLastIndex(({ role }) => role === "system") > 0) throw new TypeError("Misplaced system");
      if (tokensIn(initialPrompts) > contextWindow) throw failure("QuotaExceededError");
      const fields = {
        messages: initialPrompts,
        expectedInputs,
        contextWindow,
        contextUsage: tokensIn(initialPrompts),
      };
      sessions.push(Object.assign(new LanguageModel(), fields));
      return sessions.at(-1);
    }

    async measureContextUsage(input) {
      return tokensIn(input);
    }

    promptStreaming(input, { responseConstraint, signal } = {}) {
      const reply = replies.shift();
      Object.assign(this, { messages: [...this.messages, ...input], responseConstraint });
      this.contextUsage += tokensIn(input);
      const pieces = (typeof reply === "string" ? reply : reply.after)?.split(/(?<= )/) ?? [];
      const pull = (stream) => {
        signal?.throwIfAborted();
        if (input.some(({ role }) => role === "system")) throw failure("NotSupportedError");
        if (hasImage(partsOf(this.messages)) && !hasImage(this.expectedInputs)) throw failure("NotSupportedError");
        if (reply.error && pieces.length === 0) throw failure(reply.error);
        if (this.contextUsage > contextWindow) this.dispatchEvent(new Event("contextoverflow"));
        if (pieces.length === 0) return stream.close();
        this.contextUsage++;
        stream.enqueue(pieces.shift());
      };
      return new ReadableStream({ pull }, { highWaterMark: 0 });
    }

    destroy() {
      this.destroyed = true;
    }
  };
  return sessions;
}
