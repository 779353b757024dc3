/**
 * A small model cannot write commands, so they are put together from short questions: which values does a message give,
 * and failing those, why not, and does it call for another playbook. What is in doubt is put to the person.
 */
import type { Command, UnderstandJob, Understood } from "../../../../core/ports/model.js";
import type { Call } from "../../call.js";
import { exchangeOf } from "../evidence.js";
import type { Judge } from "../judge.js";
import { clipped, keywords, sentencesOf } from "../prompt.js";
import type { Intent } from "../questions.js";
import { intentOf } from "../reading.js";
import { overlap } from "../spans.js";
import { type Finding, isSure } from "./finding.js";
import { playbookFor } from "./playbooks.js";
import { findValues, guesses } from "./values.js";

/** What the room calls the reply to a question that asks for no value. */
const ANY_ANSWER = "answer";
const OPEN_QUESTION = "What do you need?";
/** In log-odds. Where any words would be an answer, another intent must be twice as likely as the next. */
const CLEAR_LEAD = Math.log(2);
const REPLY: Command = { do: "reply" };
/** A small model's word is never enough to end a playbook or to silence the agent. */
const COMMANDS: Record<Intent, Command[]> = {
  chatting: [REPLY],
  asking: [REPLY],
  answering: [],
  declining: [{ do: "skip" }],
  quitting: [{ do: "cancel", unsure: true }],
  escalating: [{ do: "handoff", unsure: true }],
};

export async function understand(job: UnderstandJob, call: Call, judge: Judge): Promise<Understood> {
  const commands: Command[] = [];
  for (const message of job.messages) commands.push(...(await commandsIn(message, job, call, judge)));
  // Beside an answer, as in `Hauptstr 1` and then `thanks`, the other messages are only its padding.
  const isAnswered = job.messages.length > 1 && commands.some((command) => command.do === "set");
  const asks = job.messages.some((message) => message.includes("?"));
  return { commands: commands.filter((one) => !isAnswered || (one.do !== "skip" && (one.do !== "reply" || asks))) };
}

async function commandsIn(message: string, job: UnderstandJob, call: Call, judge: Judge): Promise<Command[]> {
  const reply = clipped(message, call.budget / 2);
  if (reply === "") return [];
  // Only their day is known. The room reads the quotes again on its own clock.
  const reader = { locale: job.locale, timeZone: "UTC", now: Date.parse(`${job.today}T12:00Z`) };
  const fields = job.values.filter(({ type }) => type !== "image" && type !== "file");
  const isOpen = fields.some(({ name, type }) => name === ANY_ANSWER && type === "text" && job.asked.includes(name));
  const asked = isOpen ? [] : fields.filter(({ name }) => job.asked.includes(name));
  const others = fields.filter(({ name }) => !job.asked.includes(name));
  const question = job.question ?? OPEN_QUESTION;
  const found = await findValues({ asked, others }, { question, reply }, reader, call);
  const setsOf = (all: Finding[]): Command[] => all.map((one) => setOf(one, reply, message));
  const sure = found.filter(isSure);

  // A trigger that takes the very value that is asked for is there to check it.
  const isChecked = job.playbooks.some(({ values }) => values.some(({ name }) => job.asked.includes(name)));
  const beside = sentencesBeside(
    reply,
    found.filter(({ value }) => value === undefined),
  );
  const likeliest =
    sure.length === 0 || isOpen ? await intentOf(exchangeOf(question, reply, call.budget), call) : undefined;
  const intent = likeliest && isOpen && likeliest.lead < CLEAR_LEAD ? "answering" : likeliest?.intent;
  const leaves = intent && mayLeave(intent, isOpen, reply, job) ? COMMANDS[intent] : [];
  const mayStart = isChecked || (beside.length > 0 && !["escalating", "declining", "chatting"].includes(intent ?? ""));
  const wish = mayStart
    ? await playbookFor({ question, reply: isChecked ? reply : beside.join(" ") }, job, call, judge)
    : undefined;
  // They are asked one thing at a time, and whether they want to leave comes first.
  if (wish && (wish.do === "start" || leaves.length === 0)) {
    const own = job.playbooks.find(({ name }) => wish.do === "start" && name === wish.playbook)?.values ?? [];
    const wanted = { asked: own.filter(({ name }) => !sure.some(({ field }) => field.name === name)), others: [] };
    const given = await findValues(wanted, { question, reply }, reader, call);
    return [...setsOf([...sure, ...given.filter(isSure)]), ...leaves, wish];
  }
  if (leaves.length > 0 && !found.some(isReadByType)) return leaves;
  // Any words answer an open question, a question among them.
  if (isOpen) return [...setsOf(found), { do: "set", name: ANY_ANSWER, quote: message }];
  // A summary that is being changed is neither accepted nor refused.
  const values = found.length > 1 ? found.filter(({ field }) => field.name !== ANY_ANSWER) : found;
  const isGuess = intent === "declining" && found.every(({ value }) => value !== undefined);
  if (found.length > 0 && !isGuess)
    return [...setsOf(values), ...(beside.some((one) => one.endsWith("?")) ? [REPLY] : [])];

  const guessed = intent === "answering" ? await guesses({ asked, others }, { question, reply }, reader, call) : [];
  if (guessed.length > 0) return setsOf(guessed);
  const [only, second] = asked;
  // Whoever is asked again and says much the same means it, whatever the model thinks.
  if (only?.type === "text" && !second && !reply.endsWith("?") && isRepeated(reply, job))
    return [{ do: "set", name: only.name, quote: message, unsure: true }];
  return job.question === undefined || reply.endsWith("?") ? [REPLY] : COMMANDS[intent ?? "answering"];
}

/** An answer to an open question often sounds like a request, so it is held up only where that can lead somewhere. */
function mayLeave(intent: Intent, isOpen: boolean, reply: string, job: UnderstandJob): boolean {
  if (intent !== "quitting" && intent !== "escalating") return false;
  if (!isOpen) return true;
  return !isRepeated(reply, job) && (intent === "quitting" || job.promptContext.agent.details.handoff !== undefined);
}

const isReadByType = ({ field, value }: Finding): boolean => field.type !== "text" && value === undefined;

/** The sentences that hold no value. */
function sentencesBeside(reply: string, found: readonly Finding[]): string[] {
  let end = 0;
  return sentencesOf(reply).filter((sentence) => {
    const start = reply.indexOf(sentence, end);
    end = start + sentence.length;
    return !found.some((span) => overlap(span, { start, end }));
  });
}

/** The model saw the reply shortened. Where the words run to both of its ends, they are the whole message. */
function setOf(found: Finding, reply: string, message: string): Command {
  const words = reply.slice(found.start, found.end);
  const quote = words.includes(" … ") && !message.includes(" … ") ? message : words;
  const { field, value } = found;
  return {
    do: "set",
    name: field.name,
    quote,
    ...(value !== undefined && { value }),
    ...(!isSure(found) && { unsure: true }),
  };
}

/** Whether one of their last two messages said much the same. The other may be their no to an offer. */
function isRepeated(reply: string, { promptContext, from }: UnderstandJob): boolean {
  const words = keywords(reply);
  return promptContext.history
    .filter((line) => line.from === from.name)
    .slice(-2)
    .some(
      ({ text }) => text === reply || 2 * words.filter((word) => keywords(text).includes(word)).length > words.length,
    );
}
