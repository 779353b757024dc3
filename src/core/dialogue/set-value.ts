/** A value that a person gives outside the question for it: ahead of time, or in place of one that they gave before. */

import { currentCircle, spread } from "../conversation/privacy.js";
import { agentNamed, isPerson } from "../conversation/session.js";
import type { Circle } from "../conversation/state.js";
import { findWork } from "../engine/work.js";
import type { Json } from "../json.js";
import { isObject, ownValue } from "../json.js";
import type { Frame } from "../steps/frame.js";
import { correctVariable, wayBack } from "../steps/going-back.js";
import { runAbove, visitAbove } from "../steps/runs.js";
import type { Callee, Given, PlaybookRun, Visit, Wanted } from "../steps/state.js";
import { valueAt } from "../steps/uses.js";
import { circleIn } from "../steps/variable-circles.js";
import { bareName } from "../steps/variables.js";
import { tell } from "./ask-again.js";
import { isForNextRound } from "./rounds.js";
import type { Settable } from "./scope.js";
import { askFor, framesOf, stepsOf, valueGiven } from "./scope.js";
import { setAsideAndGoBack } from "./set-aside.js";
import type { Exchange, Feature, State, Transaction, Work } from "./state.js";
import { fill, labelOf, shown, valuesFrom } from "./wanted.js";

export const givenValues: Feature = {
  apply: {
    "ask.filled"(state, { work, by, values, assumed }): void {
      const ask = findWork(state, "ask", work);
      const visit = visitAbove(state, ask);
      const run = runAbove(state, ask);
      if (ask && !assumed && isPerson(state, by)) spread(state, ask, circleOfAnswer(state, ask, by));
      if (!ask || !visit || !run) return;
      for (const field of ask.fields.filter(({ name }) => Object.hasOwn(values, name))) {
        const given = { by, field, value: values[field.name] ?? null };
        visit.given = [...without(visit.given, given), given];
        run.ahead = without(run.ahead, given);
        run.given = [...without(run.given, given), ...(assumed ? [] : [given])];
      }
    },
    "value.given"(state, { run: id, ahead, by, field, value }): void {
      const run = state.runs.get(id);
      if (!run) throw new Error("No such run");
      const given = { by, field, value };
      const known = run.given.find((other) => isSame(other, given));
      run.people.add(by);
      if (value === null) for (const visit of run.undone) visit.given = without(visit.given, given);
      if (ahead) run.ahead = [...without(run.ahead, given), ...(value === null ? [] : [given])];
      else if (known) known.value = value;
      else run.given.push(given);
    },
  },
};

/** A value is the person's own unless they have just given it aloud, to a question that was put aloud. */
function circleOfAnswer(state: State, { asks, audience: { meeting } }: Work<"ask">, by: string): Circle {
  const isAloud = asks && meeting && state.messages.findLast(({ from }) => from === by)?.meeting === meeting;
  return isAloud ? { meeting } : [by];
}

function isSame(one: Given, other: Given): boolean {
  return one.by === other.by && one.field.name === other.field.name;
}

function without(all: readonly Given[], one: Given): Given[] {
  return all.filter((other) => !isSame(other, one));
}

export type Outcome = "answered" | "taken" | "same" | "too-late";

/** `value` has been checked against the field. Null takes it back. */
export function setValue(
  tx: Transaction,
  exchange: Exchange,
  present: PlaybookRun,
  { field, frame, interrupted: run = present }: Settable,
  value: Json,
): Outcome {
  const { state } = tx;
  const { person: by } = exchange;
  const { name } = field;
  const before = valueGiven(run, by, name);
  const ask = askFor(state, run, by);
  const isAsked = ask?.fields.some((asked) => asked.name === name);
  if (ask && isAsked && (value !== null || field.optional)) {
    const replaced = ownValue(valuesFrom(ask, by), name);
    fill(tx, ask, by, { [name]: value });
    if (replaced !== undefined && !isEqual(replaced, value)) sayChanged(tx, exchange, field, value);
    return "answered";
  }
  if (ask && value !== null && isForNextRound(state, ask, by, name)) {
    tx.emit({ type: "value.given", run: run.id, ahead: true, by, field, value });
    return "taken";
  }
  if (isEqual(before ?? null, value)) return "same";
  const given = run.given.find((one) => one.by === by && one.field.name === name);
  if (given || frame) return correct(tx, exchange, run, { field, frame }, value);
  tx.emit({ type: "value.given", run: run.id, ahead: true, by, field, value });
  if (before !== undefined) sayChanged(tx, exchange, field, value);
  return "taken";
}

function correct(
  tx: Transaction,
  exchange: Exchange,
  run: PlaybookRun,
  { field, frame }: Settable,
  value: Json,
): Outcome {
  const { state } = tx;
  const { person: by } = exchange;
  const { name } = field;
  const since = run.visits.findLast(({ given }) => given.some((one) => one.by === by && one.field.name === name));
  const write = since?.wrote.findLast((one) => one.name === name);
  const home = frame ?? findWork(state, "frame", run.frame);
  const held = write ? write.value : state.variables.get(scopeOf(state, run, home, name))?.get(name);
  if (!since && isEqual(held ?? null, value)) return "same";
  const askAgain = since && (since.outdated || (value === null && !field.optional) || (!write && !since.next));
  const way = wayBack(state, run, { name, before: held, by, since, askAgain });
  if (way === "too-late") return way;

  tx.emit({ type: "value.given", run: run.id, by, field, value });
  if (since || held !== undefined) sayChanged(tx, exchange, field, value);
  // Where several were asked, the variable has a value for each.
  const next = isObject(held) && Object.hasOwn(held, by) && since ? answersAt(since, name) : value;
  const change = (current: Frame | undefined): void => {
    // A step that is done again, or has yet to finish, sets the variable itself.
    if (since && !(write && run.visits.includes(since))) return;
    const isGone = write && write.scope === since?.frame && !state.work.has(write.scope);
    const scope = isGone ? (current?.id ?? write.scope) : (write?.scope ?? scopeOf(state, run, frame ?? current, name));
    correctVariable(tx, current, scope, name, next, tx.current ? currentCircle(tx) : [by]);
  };
  if (way === "unused") change(frame ?? framesOf(state, run).at(-1));
  else setAsideAndGoBack(tx, run, way, change);
  return "taken";
}

/** Where a variable lives that no step has set: in the frame if it has one of that name, else with the agent. */
function scopeOf(state: State, run: PlaybookRun, frame: Frame | undefined, name: string): string {
  return frame && state.variables.get(frame.id)?.has(name) ? frame.id : agentNamed(state, frame?.agent ?? run.agent).id;
}

function answersAt({ given }: Visit, name: string): Json {
  return Object.fromEntries(given.filter(({ field }) => field.name === name).map(({ by, value }) => [by, value]));
}

function isEqual(one: Json, other: Json): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function sayChanged(tx: Transaction, exchange: Exchange, field: Wanted, value: Json): void {
  const audience = field.private ? { to: [exchange.person] } : exchange.audience;
  tell(tx, { ...exchange, audience }, (words, reader) =>
    value === null
      ? words.following.takenBack(labelOf(field))
      : words.following.changed(labelOf(field), shown({ field, value }, reader, words)),
  );
}

/** A trigger's playbook may put a value right. What it interrupted then follows, as after a person's own correction. */
export function followTrigger(
  tx: Transaction,
  exchange: Exchange,
  run: PlaybookRun,
  { agent, playbook }: Callee,
): Outcome {
  const { state } = tx;
  const set = stepsOf(playbook).flatMap(({ action }) =>
    action.op === "ask" ? action.bind : action.op === "set" ? action.variable : [],
  );
  for (const name of new Set([...playbook.params, ...set.map(bareName)])) {
    const value = state.variables.get(agent.id)?.get(name);
    const frame = framesOf(state, run).findLast((one) => one.agent === agent.name);
    const visit = frame && state.visits.get(frame.id);
    const before = visit && valueAt(visit, name);
    if (!frame || value === undefined || before === undefined || isEqual(before, value)) continue;
    const since = run.visits.findLast(({ wrote }) => wrote.some((write) => write.name === name));
    const way = wayBack(state, run, { name, before, by: exchange.person, since });
    if (way === "too-late") return way;
    const change = (current: Frame): void =>
      correctVariable(tx, current, scopeOf(state, run, current, name), name, value, circleIn(state, agent.id, name));
    if (way === "unused") change(frame);
    else setAsideAndGoBack(tx, run, way, change);
  }
  return "taken";
}
