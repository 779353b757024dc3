/** Which playbook a message calls for, if any. */
import type { Command, UnderstandJob } from "../../../../core/ports/model.js";
import type { Call } from "../../call.js";
import type { Judge } from "../judge.js";
import { clipped, keywords } from "../prompt.js";
import { SURE } from "../reading.js";
import type { Exchange } from "./finding.js";

type Playbook = UnderstandJob["playbooks"][number];

/** Each costs a question, so of more than this, those that share most words with the message are judged. */
const MOST_JUDGED = 10;
const MOST_OFFERED = 2;
/** In log-odds: from two to one a playbook is offered. */
const LIKELY = Math.log(2);

/** A trigger, such as `When user wants a refund`, as a claim. */
const claimOf = ({ description }: Playbook, { budget }: Call): string =>
  clipped(description.replace(/(?<=^|; )(?:when(?:ever)?|if) /gi, "").replaceAll("; ", ", or "), budget / 12);

export async function playbookFor(
  { question, reply }: Exchange,
  { promptContext, playbooks }: UnderstandJob,
  call: Call,
  judge: Judge,
): Promise<Command | undefined> {
  const history = [
    { from: promptContext.agent.name, text: question },
    { from: "User", text: reply },
  ];
  const words = keywords(reply);
  const shared = ({ name, description }: Playbook): number =>
    keywords(`${name} ${description}`).filter((word) => words.includes(word)).length;
  const fitting: { name: string; odds: number }[] = [];
  for (const playbook of playbooks.toSorted((a, b) => shared(b) - shared(a)).slice(0, MOST_JUDGED)) {
    const odds = await judge(claimOf(playbook, call), { ...promptContext, variables: {}, history }, call);
    if (odds >= LIKELY) fitting.push({ name: playbook.name, odds });
  }
  const [first, second] = fitting.sort((a, b) => b.odds - a.odds);
  if (!first) return undefined;
  const isClear = first.odds - (second?.odds ?? 0) >= SURE;
  return isClear
    ? { do: "start", playbook: first.name }
    : { do: "clarify", between: fitting.slice(0, MOST_OFFERED).map(({ name }) => name) };
}
