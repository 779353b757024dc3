import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { allWork } from "../engine/work.js";
import type { Json, JsonObject } from "../json.js";
import { type Agent, playbooksOf, type Trigger } from "../program.js";
import { agentNamed, cancelForeground, endProgram } from "../session.js";
import { type Arguments, type Callee, callPlaybook, findPlaybook, ownersFor, unknownPlaybook } from "./calls.js";
import { setIn } from "./variables.js";

declare module "../engine/journal.js" {
  interface Events {
    "session.started": object;
  }
  interface State {
    started: boolean;
  }
}

declare module "../engine/work.js" {
  interface Works {
    /** One agent's start triggers or, with `ending`, its end triggers. They run in order. */
    startup: { agent: string; playbooks: string[]; ending?: true };
  }
}

export const starting: Feature = {
  initial: (): Partial<State> => ({ started: false }),
  apply: {
    "session.started"(state): void {
      state.started = true;
    },
  },
  work: {
    startup: {
      advance(decision, startup): void {
        const [name, ...playbooks] = startup.playbooks;
        const callee = name === undefined ? undefined : findPlaybook([agentNamed(decision.state, startup.agent)], name);
        if (callee) {
          callPlaybook(decision, callee, {}, startup);
          decision.update(startup, { playbooks });
        } else {
          decision.finish(startup);
          if (startup.ending && allWork(decision.state, "startup").length === 0) endProgram(decision);
        }
      },
      skip: (decision, startup): void => decision.update(startup, { playbooks: startup.playbooks.slice(1) }),
    },
  },
};

/** The playbooks of these agents that have a trigger of this kind, once for each such trigger. */
export function triggersOf<Kind extends Trigger["kind"]>(
  agents: readonly Agent[],
  kind: Kind,
): (Callee & { trigger: Trigger & { kind: Kind } })[] {
  const isWanted = (trigger: Trigger): trigger is Trigger & { kind: Kind } => trigger.kind === kind;
  return agents.flatMap((agent) =>
    playbooksOf(agent).flatMap((playbook) =>
      playbook.triggers.filter(isWanted).map((trigger) => ({ agent, playbook, trigger })),
    ),
  );
}

function triggeredNames(agent: Agent, kind: "start" | "end"): string[] {
  return [...new Set(triggersOf([agent], kind).map(({ playbook }) => playbook.name))];
}

export function runTriggers(decision: Decision, agents: readonly Agent[], kind: "start" | "end"): void {
  for (const agent of agents) {
    const playbooks = triggeredNames(agent, kind);
    const ending = kind === "end" || undefined;
    if (playbooks.length > 0) decision.begin("startup", { agent: agent.name, playbooks, ending });
  }
}

/** Stops everyone. End triggers run first, unless it is one of them that ends the program. */
export function finishProgram(decision: Decision): void {
  const { state } = decision;
  const ending = allWork(state, "startup").some((startup) => startup.ending);
  if (ending || triggersOf(state.agents, "end").length === 0) {
    endProgram(decision);
    return;
  }
  cancelForeground(decision);
  runTriggers(decision, state.agents, "end");
}

export function start(decision: Decision, name?: string, args?: JsonObject | Json[]): void {
  const { state } = decision;
  if (state.started) return;
  const { startup_message: message, ...values } = (Array.isArray(args) ? undefined : args) ?? {};
  const given: Arguments = Array.isArray(args) ? { args } : { named: values };
  const all = state.agents.flatMap((agent) => playbooksOf(agent).map((playbook) => ({ agent, playbook })));
  const [triggered] = triggersOf(state.agents, "start");
  const hasArguments = Object.keys(given.args ?? values).length > 0;

  for (const { id, type } of state.agents) {
    if (message !== undefined && type === "AI") setIn(decision, id, "startup_message", message);
  }
  if (name !== undefined) {
    callPlaybook(decision, playbookCalled(state, name), given);
  } else if (hasArguments || !triggered) {
    const entry = all.find(({ playbook }) => playbook.metadata.cli_entry === true) ?? triggered ?? all.find(canStart);
    if (entry && entry.playbook === triggered?.playbook) runStartTriggersWith(decision, entry, given);
    else if (entry) callPlaybook(decision, entry, given);
  } else {
    runTriggers(decision, state.agents, "start");
  }
  decision.emit({ type: "session.started" });
}

/** Runs every start trigger, and gives the arguments to the first. */
function runStartTriggersWith(decision: Decision, first: Callee, given: Arguments): void {
  const playbooks = triggeredNames(first.agent, "start").slice(1);
  callPlaybook(decision, first, given, decision.begin("startup", { agent: first.agent.name, playbooks }));
  const others = decision.state.agents.filter((agent) => agent !== first.agent);
  runTriggers(decision, others, "start");
}

/** With no start trigger the first playbook runs, unless it plainly waits for something else. */
function canStart({ agent, playbook }: Callee): boolean {
  const waits = playbook.triggers.some(({ kind }) => kind !== "judged");
  return !waits && !playbook.python && agent.metadata.startup_mode !== "standby";
}

/** `Playbook` or `Agent.Playbook`. */
function playbookCalled(state: State, name: string): Callee {
  const [, agent, playbook = name] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
  const callee = findPlaybook(state.agents, name) ?? findPlaybook(ownersFor(state, undefined, agent), playbook);
  if (!callee) throw unknownPlaybook(state.agents, playbook);
  return callee;
}
