import type { Decision } from "../engine/decision.js";
import type { Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import type { Json, JsonObject } from "../json.js";
import { agentNamed } from "../session.js";
import { type Arguments, type Callee, callPlaybook, findPlaybook, ownersFor, unknownPlaybook } from "./calls.js";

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
    /** One agent's start triggers, which run in order. */
    startup: { agent: string; playbooks: string[] };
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
        if (!callee) return decision.finish(startup);
        callPlaybook(decision, callee, {}, startup);
        decision.update(startup, { playbooks });
      },
      skip: (decision, startup): void => decision.update(startup, { playbooks: startup.playbooks.slice(1) }),
    },
  },
};

export function start(decision: Decision, name?: string, args?: JsonObject | Json[]): void {
  const { state } = decision;
  if (state.started) return;
  const given: Arguments = Array.isArray(args) ? { args } : { named: args };
  const all = state.agents.flatMap((agent) => agent.playbooks.map((playbook) => ({ agent, playbook })));
  const triggered = all.filter(({ playbook }) => playbook.triggers.some(({ kind }) => kind === "start"));

  if (name !== undefined) {
    callPlaybook(decision, named(state, name), given);
  } else if (args !== undefined || triggered.length === 0) {
    const entry = all.find(({ playbook }) => playbook.metadata.cli_entry === true) ?? triggered[0] ?? all[0];
    if (entry) callPlaybook(decision, entry, given);
  } else {
    for (const agent of new Set(triggered.map((callee) => callee.agent))) {
      const playbooks = triggered.filter((callee) => callee.agent === agent).map(({ playbook }) => playbook.name);
      decision.begin("startup", { agent: agent.name, playbooks });
    }
  }
  decision.emit({ type: "session.started" });
}

/** `Playbook` or `Agent.Playbook`. */
function named(state: State, name: string): Callee {
  const [, agent, playbook = name] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
  const callee = findPlaybook(state.agents, name) ?? findPlaybook(ownersFor(state, undefined, agent), playbook);
  if (!callee) throw unknownPlaybook(state.agents, playbook);
  return callee;
}
