/** Running playbooks, as a feature of the room. */
import type { Decision } from "../engine/decision.js";
import type { Context, Feature } from "../engine/feature.js";
import type { State } from "../engine/journal.js";
import { allWork, childrenOf, type Work } from "../engine/work.js";
import type { Scene } from "../ports/model.js";
import { SHARED_STATE } from "../program.js";
import { agentNamed, isPerson } from "../session.js";
import type { RoomState } from "../view.js";
import { showArtifacts } from "./artifacts.js";
import { callPlaybook, findPlaybook, ownersFor } from "./calls.js";
import { leaveLoop } from "./control.js";
import type { Invocation } from "./evaluate.js";
import { currentStep, type Frame, framesAbove, playbookOf, returnFrom } from "./frame.js";
import { leaveMeeting } from "./hosting.js";
import { advanceFrame } from "./interpreter.js";
import { receiveInFrame } from "./results.js";
import { stepTools } from "./step-tools.js";
import { variablesIn } from "./variables.js";

declare module "../engine/journal.js" {
  interface State {
    /** How often a person has spoken or resumed. A loop's bound starts again whenever this grows. */
    inputs: number;
  }
}

export const playbooks: Feature = {
  initial: (): Partial<State> => ({ inputs: 0 }),
  apply: {
    "message.posted"(state, { from }): void {
      if (isPerson(state, from)) state.inputs++;
    },
    "session.resumed"(state): void {
      state.inputs++;
    },
  },
  work: {
    frame: {
      advance: advanceFrame,
      receive: receiveInFrame,
      skip(decision, frame): void {
        for (const child of childrenOf(decision.state, frame)) decision.cancel(child);
        const { template, description } = playbookOf(decision.state, frame);
        if (template && frame.description === undefined) decision.update(frame, { description, results: null });
        else if (currentStep(decision.state, frame)) leaveLoop(decision, frame, frame.path);
        else returnFrom(decision, frame, null);
      },
      release: leaveMeeting,
    },
  },
  tools: stepTools,
  invoke(decision: Decision, frame: Frame, { name, agent, args, named }: Invocation): boolean {
    const callee = findPlaybook(ownersFor(decision.state, frame.agent, agent), name);
    const statement = currentStep(decision.state, frame)?.action.op === "evaluate";
    if (callee) callPlaybook(decision, callee, { args, named }, frame, statement ? undefined : true);
    return callee !== undefined;
  },
  scene({ state }: Context, work: Work, scene: Scene): void {
    const frame = framesAbove(state, work).find(({ agent }) => agent === scene.agent.name);
    const own = variablesIn(state, agentNamed(state, scene.agent.name).id);
    scene.variables = frame ? { ...own, ...variablesIn(state, frame.id) } : own;
    if (frame?.meeting && state.variables.has(frame.meeting)) {
      scene.variables[SHARED_STATE] = variablesIn(state, frame.meeting);
    }
    showArtifacts(state, scene, (frame && currentStep(state, frame)?.text) ?? "");
    if (!frame) return;
    const { description, notes } = playbookOf(state, frame);
    // Without steps the description is the instruction itself.
    const purpose = currentStep(state, frame) ? (frame.description ?? description) : "";
    scene.guidance.push(...[purpose, ...notes].filter(Boolean));
  },
  view: (state: State): Partial<RoomState> => ({
    positions: allWork(state, "frame").map((frame) => ({
      agent: frame.agent,
      playbook: frame.playbook,
      line: (currentStep(state, frame) ?? playbookOf(state, frame)).line,
    })),
  }),
};
