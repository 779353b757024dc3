import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** A heading, a metadata key, quoted words, or a variable. */
const TOKEN = /(^#{1,6} .*)|(^ *(?:- )?[a-z_]+:(?= |$))|("[^"]*")|(\$[\p{L}\p{N}_]+)/gu;
const MARKS = ["heading", "key", "string", "variable"].map((name) => Decoration.mark({ class: `pb-${name}` }));

const tokens = new MatchDecorator({
  regexp: TOKEN,
  decoration: (match) => MARKS[match.slice(1).findIndex(Boolean)] ?? null,
});

export const colours = ViewPlugin.define(
  (view: EditorView) => ({
    decorations: tokens.createDeco(view),
    update(update: ViewUpdate): void {
      this.decorations = tokens.updateDeco(update, this.decorations);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);
