import { checkpoints } from "../agentic/checkpoints.js";
import { deliverables } from "../agentic/deliverables.js";
import { goals } from "../agentic/goal.js";
import { ledger } from "../agentic/ledger.js";
import { progress } from "../agentic/progress.js";
import { files } from "../core/conversation/files.js";
import { meetings } from "../core/conversation/meetings.js";
import { messages } from "../core/conversation/messages.js";
import { people } from "../core/conversation/people.js";
import { privacy } from "../core/conversation/privacy.js";
import { session } from "../core/conversation/session.js";
import { openQuestions } from "../core/dialogue/answers.js";
import { asks } from "../core/dialogue/ask.js";
import { handoffs } from "../core/dialogue/handoff.js";
import { readings } from "../core/dialogue/reading.js";
import { replies } from "../core/dialogue/replies.js";
import { asksSetAside } from "../core/dialogue/set-aside.js";
import { givenValues } from "../core/dialogue/set-value.js";
import { triggerRuns } from "../core/dialogue/triggers.js";
import { understanding } from "../core/dialogue/understand.js";
import { questions } from "../core/dialogue/waiting.js";
import { lifeCycle } from "../core/engine/stops.js";
import { workTree } from "../core/engine/work.js";
import { jobs } from "../core/model/jobs.js";
import { turns } from "../core/model/turn.js";
import { answers } from "../core/steps/answers.js";
import { builtIns } from "../core/steps/built-ins.js";
import { conditionChecks } from "../core/steps/condition-check.js";
import { deadlocks } from "../core/steps/deadlock.js";
import { hosting } from "../core/steps/hosting.js";
import { inboxes } from "../core/steps/inbox.js";
import { instances } from "../core/steps/instances.js";
import { listening } from "../core/steps/listening.js";
import { overlaps } from "../core/steps/overlap.js";
import { pageContext } from "../core/steps/page-context.js";
import { playbooks } from "../core/steps/playbooks.js";
import { pythonCalls } from "../core/steps/python.js";
import { runs } from "../core/steps/runs.js";
import { secrets } from "../core/steps/secrets.js";
import { starting } from "../core/steps/start.js";
import { stepPrompts } from "../core/steps/step-prompts.js";
import { triggers } from "../core/steps/triggers.js";
import { upgrades } from "../core/steps/upgraded.js";
import { variableCircles } from "../core/steps/variable-circles.js";
import { variables } from "../core/steps/variables.js";
import { handovers } from "../delegation/handover.js";
import { offers } from "../delegation/offers.js";
import { attempts } from "../delegation/tasks/attempt.js";
import { delegations } from "../delegation/tasks/delegation.js";
import { queue } from "../delegation/tasks/queue.js";
import { records } from "../delegation/tasks/records.js";
import { catalogue } from "../delegation/tools/catalogue.js";
import { executions } from "../delegation/tools/execution.js";
import { appQuestions } from "../humans/ask.js";
import { entries } from "../humans/entries.js";
import { minutes } from "../humans/minutes.js";
import { notifications } from "../humans/notifications.js";
import { outbox } from "../humans/outbox.js";
import { knowledge } from "../knowledge/knowledge.js";
import { format1 } from "./format-1.js";
import type { Feature } from "./state.js";

/** All that a room is made of. Where several features could take something up, the earlier one does. */
export const FEATURES: readonly Feature[] = [
  lifeCycle,
  workTree,
  format1,

  session,
  people,
  meetings,
  messages,
  files,
  privacy,
  questions,
  asks,
  jobs,
  turns,

  runs,
  variables,
  overlaps,
  variableCircles,
  conditionChecks,
  playbooks,
  stepPrompts,
  pageContext,
  secrets,
  starting,
  upgrades,

  goals,
  ledger,
  progress,
  checkpoints,
  deliverables,

  inboxes,
  listening,
  answers,
  deadlocks,
  hosting,
  instances,
  triggerRuns,
  triggers,
  builtIns,
  pythonCalls,
  openQuestions,
  givenValues,
  asksSetAside,
  understanding,
  readings,
  handoffs,
  replies,

  knowledge,

  appQuestions,
  minutes,
  entries,
  outbox,
  notifications,

  records,
  offers,
  handovers,
  catalogue,
  executions,
  queue,
  delegations,
  // Last, so that nothing adds to the prompt context of a model that must know nothing of the room.
  attempts,
];
