import { inquiries } from "./core/conversation/inquiry.js";
import { meetings } from "./core/conversation/meetings.js";
import { messages } from "./core/conversation/messages.js";
import { people } from "./core/conversation/people.js";
import { questions } from "./core/conversation/questions.js";
import { replies } from "./core/conversation/replies.js";
import type { Feature } from "./core/engine/feature.js";
import { workTree } from "./core/engine/work.js";
import { jobs } from "./core/jobs/jobs.js";
import { session } from "./core/session.js";
import { language } from "./core/steps/language.js";
import { playbooks } from "./core/steps/playbooks.js";
import { starting } from "./core/steps/start.js";
import { variables } from "./core/steps/variables.js";
import { verdicts } from "./core/steps/verdict.js";
import { turns } from "./core/turns/turn.js";
import { records } from "./delegation/tasks/records.js";
import { appQuestions } from "./humans/ask.js";
import { minutes } from "./humans/minutes.js";

/** For each part, its features or what stands for them. */
type Parts = Record<"agentic" | "delivery" | "delegation", readonly Feature[]>;

/** All that a room is made of. Where several features could take something up, the earlier one does. */
export function lineupOf({ agentic, delivery, delegation }: Parts): Feature[] {
  return [
    session,
    workTree,
    people,
    meetings,
    messages,
    questions,
    inquiries,
    jobs,
    turns,
    variables,
    verdicts,
    playbooks,
    starting,
    ...agentic,
    ...language,
    replies,
    appQuestions,
    minutes,
    ...delivery,
    records,
    // Last, so that nothing adds to the scene of a model that must know nothing of the room.
    ...delegation,
  ];
}
