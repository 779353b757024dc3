import type {
  ActJob,
  CallOptions,
  ChatReply,
  ChatRequest,
  ChooseJob,
  Chosen,
  UnderstandJob,
  Understood,
  WriteJob,
  Written,
} from "../../../core/ports/model.js";
import { type Call, runJob } from "../call.js";
import { chat } from "../chat.js";
import type { Engine } from "../engine.js";
import { act } from "./act.js";
import { choose } from "./choose.js";
import { exchangeOf } from "./evidence.js";
import { createJudge } from "./judge.js";
import { readingPrompt } from "./questions.js";
import { understand } from "./understand/index.js";
import { write } from "./write.js";

type OnEngine<Job, Result> = (job: Job, options: CallOptions) => Promise<Result>;

export interface Jobs {
  chat: OnEngine<ChatRequest, ChatReply>;
  write: OnEngine<WriteJob, Written>;
  choose: OnEngine<ChooseJob, Chosen>;
  understand: OnEngine<UnderstandJob, Understood>;
  act: OnEngine<ActJob, ChatReply>;
  /** Has the model read all that comes before the reply to a question. */
  prepare: OnEngine<string, unknown>;
}

/** The jobs for one model, whose calibration they keep. */
export function createJobs(engine: () => Promise<Engine>): Jobs {
  const judge = createJudge();

  function onEngine<Job, Result>(
    perform: (job: Job, call: Call, onDelta: CallOptions["onDelta"]) => Promise<Result>,
  ): OnEngine<Job, Result> {
    return (job, { signal, onDelta }) => runJob(engine, (call) => perform(job, call, onDelta), signal);
  }

  return {
    chat: onEngine(chat),
    write: onEngine(write),
    choose: onEngine((job, call) => choose(job, call, judge)),
    understand: onEngine((job, call) => understand(job, call, judge)),
    act: onEngine((job, call, onDelta) => act(job, call, judge, onDelta)),
    prepare: onEngine((question, call) =>
      call.complete({ ...readingPrompt(exchangeOf(question, "", call.budget)), max_tokens: 1 }),
    ),
  };
}
