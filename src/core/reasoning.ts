export interface ReasoningFilter {
  push(piece: string): void;
  /** Gives the answer. `cutShort` says that the model was stopped, so a thought may lack its closing tag. */
  end(cutShort?: boolean): string;
  /** The reply closed a thought that it had not opened, so the model's template opens one in the prompt. */
  readonly openedByTemplate: boolean;
}

const TAG = /<(\/?)think(?:ing)?>/i;
const TAGS = ["<think>", "</think>", "<thinking>", "</thinking>"];

/**
 * Keeps a model's `<think>` passages out of its streamed answer, wherever the pieces are split.
 *
 * A thought with only a closing tag is known for one too late: it is left out of the answer, but `onText` has had it.
 * Pass `startsInThought` for a model that has shown `openedByTemplate`, and text is held back until that tag.
 */
export function reasoningFilter(onText?: (text: string) => void, startsInThought = false): ReasoningFilter {
  let pending = "";
  let answer = "";
  let unsent = "";
  let lastCharacter = "";
  /** The open thought, kept in case it turns out to be none. */
  let thought = startsInThought ? "" : undefined;
  /** Whether the reply itself began with the opening tag of that thought. */
  let certain = false;
  let sawTag = false;
  let openedByTemplate = false;

  function take(text: string): void {
    if (thought !== undefined) {
      thought += text;
      return;
    }
    const visible = answer ? text : text.trimStart();
    answer += visible;
    unsent += visible;
    lastCharacter = visible.at(-1) ?? lastCharacter;
  }

  function takeTag(tag: string, closing: boolean): void {
    // A tag in code is being talked about.
    if (thought === undefined && lastCharacter === "`") {
      take(tag);
      return;
    }
    if (!closing) {
      certain ||= !answer && !thought?.trim();
      thought = (thought ?? "") + tag;
    } else {
      if (!sawTag) {
        openedByTemplate = true;
        answer = "";
        unsent = "";
      }
      thought = undefined;
      certain = false;
    }
    sawTag = true;
  }

  function flush(): void {
    const text = unsent;
    unsent = "";
    if (text) onText?.(text);
  }

  return {
    push(piece: string): void {
      pending += piece;
      for (let match = TAG.exec(pending); match; match = TAG.exec(pending)) {
        take(pending.slice(0, match.index));
        pending = pending.slice(match.index + match[0].length);
        takeTag(match[0], match[1] === "/");
      }
      const undecided = partialTagAt(pending);
      take(pending.slice(0, undecided));
      pending = pending.slice(undecided);
      flush();
    },

    end(cutShort = false): string {
      const rest = (thought ?? "") + pending;
      const isThought = thought !== undefined && (certain || cutShort);
      thought = undefined;
      pending = "";
      if (!isThought) take(rest);
      flush();
      return answer;
    },

    get openedByTemplate(): boolean {
      return openedByTemplate;
    },
  };
}

/** Where the text ends in what may be the start of a tag; else its length. */
function partialTagAt(text: string): number {
  const start = text.lastIndexOf("<");
  const tail = text.slice(start).toLowerCase();
  return start >= 0 && TAGS.some((tag) => tag.startsWith(tail)) ? start : text.length;
}
