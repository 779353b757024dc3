import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { Program, Step } from "playbook-rooms";

const KINDS: Record<Step["kind"], string> = {
  literal: "Runs as written, with no model",
  speak: "The model finds the words",
  ask: "Asks a person, and waits",
  judge: "The model decides",
  act: "The model acts, with tools",
};

class KindMarker extends GutterMarker {
  constructor(readonly kind: Step["kind"]) {
    super();
  }

  override eq(other: KindMarker): boolean {
    return other.kind === this.kind;
  }

  override toDOM(): Node {
    const { kind } = this;
    return Object.assign(document.createElement("span"), {
      className: `kind ${kind}`,
      textContent: kind,
      title: KINDS[kind],
    });
  }
}

const RUNNING = Decoration.line({ attributes: { "aria-current": "step" } });

export function stepsOf(program: Program | undefined): Step[] {
  const flatten = (steps: Step[]): Step[] => steps.flatMap((step) => [step, ...flatten(step.steps)]);
  return flatten(program?.agents.flatMap((agent) => agent.playbooks).flatMap((playbook) => playbook.steps) ?? []);
}

export const startOf = (doc: Text, line: number): number => doc.line(Math.min(Math.max(line, 1), doc.lines)).from;

export const showSteps = StateEffect.define<{ steps: Step[]; running: number[] }>();

const marks = StateField.define<{ kinds: RangeSet<KindMarker>; running: RangeSet<Decoration> }>({
  create: () => ({ kinds: RangeSet.empty, running: RangeSet.empty }),
  update({ kinds, running }, { effects, changes, newDoc }) {
    const shown = effects.find((effect) => effect.is(showSteps))?.value;
    if (!shown) return { kinds: kinds.map(changes), running: running.map(changes) };
    const kindAt = new Map(shown.steps.map(({ line, kind }) => [startOf(newDoc, line), new KindMarker(kind)]));
    return {
      kinds: RangeSet.of(
        [...kindAt].map(([at, marker]) => marker.range(at)),
        true,
      ),
      running: RangeSet.of(
        shown.running.map((line) => RUNNING.range(startOf(newDoc, line))),
        true,
      ),
    };
  },
  provide: (field) => EditorView.decorations.from(field, ({ running }) => running),
});

/** Each step's kind in a gutter, and the running steps lit. */
export const stepMarks = [marks, gutter({ class: "kinds", markers: (view) => view.state.field(marks).kinds })];
