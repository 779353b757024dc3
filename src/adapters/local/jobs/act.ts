import { type Json, type JsonObject, ownValue } from "../../../core/json.js";
import type { ActJob, ChatReply, Round, WriteJob } from "../../../core/ports/model.js";
import type { Call, Prompt } from "../call.js";
import { evidenceFor } from "./evidence.js";
import { passOn } from "./findings.js";
import { EXITS, type Intent, intentsOf, type Opinions } from "./intents.js";
import type { Judge } from "./judge.js";
import { clipped, keywords, quiz, spaced } from "./prompt.js";
import { SURE } from "./reading.js";
import { withValues } from "./step-text.js";
import { isTeamTurn, teamTurn } from "./team.js";
import { inputFor } from "./tool-input.js";
import { textFor } from "./understand/text.js";
import { write } from "./write.js";
import { conversation } from "./write-prompts.js";

const SPEAKING =
  /(?:^|, | and | then )((?:tell|say|thank|greet|apologi[sz]e|explain|show|report|share|respond|reply|inform|let)\b.*?)(?=,? (?:and|then) (?:end|exit|return|stop)\b|[.;]|$)/i;

const VALUE_EXAMPLES = [
  "Task: Pick a random animal\nanimal = zebra",
  "Task: Add 2 to 5\nsum = 7",
  "Task: Set the mood to calm\nmood = calm",
];

type Made = Round["calls"][number];
type OnDelta = ((text: string) => void) | undefined;

/** One turn: the next thing that the step asks for and is not yet done, or else the words that end it. */
export async function act(job: ActJob, call: Call, judge: Judge, onDelta?: OnDelta): Promise<ChatReply> {
  const made = job.rounds.flatMap((round) => round.calls);
  const isDone = ({ tool, variable }: Intent): boolean =>
    made.some(
      ({ name, arguments: input }) => name === tool.name && (!variable || input.includes(JSON.stringify(variable))),
    );
  const opinions: Opinions = {
    holds: async (claim, promptContext) => (await judge(claim, promptContext, call)) > 0,
    isSure: async (claim, promptContext) => (await judge(claim, promptContext, call)) >= SURE,
  };

  const failure = made.find(({ result }) => result.startsWith("Error:"));
  if (failure) return { text: `Sorry, I could not do that. ${failure.result}` };
  if (isTeamTurn(job)) return teamTurn(job, call, onDelta);

  for await (const intent of intentsOf(job, opinions)) {
    if (isDone(intent)) continue;
    const { name } = intent.tool;
    const calling = (input: JsonObject, text = ""): ChatReply => ({
      text,
      toolCalls: [{ name, arguments: JSON.stringify(input) }],
    });
    if (EXITS.has(name)) {
      const input: JsonObject = name === "return" ? { value: await returned(intent, job, made, call) } : {};
      return calling(input, SPEAKING.test(job.instruction) ? await closingWords(job, made, call, onDelta) : "");
    }
    if (name === "ask") return calling(await question(job, intent.clause, call));
    if (intent.variable)
      return calling({ name: intent.variable, value: await valueFor(intent.variable, intent, job, made, call) });

    const { input, missing } = await inputFor(intent, job, call);
    if (missing.length === 0) return calling(input);
    const asking = await question(job, `Ask the user for the ${missing.map(spaced).join(" and ")}`, call);
    const canWait = job.tools.some((tool) => tool.name === "ask");
    return canWait
      ? { text: "", toolCalls: [{ name: "ask", arguments: JSON.stringify(asking) }] }
      : { text: asking.question };
  }
  const hasMoreToSay = made.length === 0 || job.purpose !== "step" || SPEAKING.test(job.instruction);
  return { text: hasMoreToSay ? await closingWords(job, made, call, onDelta) : "" };
}

async function closingWords(job: ActJob, made: Made[], call: Call, onDelta: OnDelta): Promise<string> {
  const { promptContext, purpose, instruction, to } = job;
  const results = made.filter(({ name, result }) => name !== "set" && name !== "ask" && result !== "Done.");
  if (purpose === "task") return (await call.complete(taskPrompt(job, results, call.budget), onDelta)).text.trim();
  const step = purpose === "step" ? (instruction.match(SPEAKING)?.[1] ?? instruction) : instruction;
  if (results.length === 0) {
    const whole = made.length === 0 && !/\b(end|exit|return|stop)\b/i.test(instruction) ? instruction : step;
    return (
      await write(
        { promptContext, to, purpose: purpose === "step" ? "speak" : "reply", instruction: whole },
        call,
        onDelta,
      )
    ).text;
  }
  const request =
    clipped(withValues(step, promptContext.variables, call.budget / 6), call.budget) || "Tell me the result.";
  const findings = results.map(({ result }) => ({ text: result }));
  return passOn(findings, request, promptContext, call);
}

/** What changes from turn to turn comes last. */
function taskPrompt({ promptContext, instruction }: ActJob, made: Made[], budget: number): Prompt {
  const results = made.map(({ name, result }) => `${spaced(name)} gave this result: ${clipped(result, budget / 3)}`);
  const request = [
    ...promptContext.guidance,
    ...results,
    withValues(instruction, promptContext.variables, budget / 6),
  ].join(" ");
  return conversation({ ...promptContext, guidance: [] }, clipped(request, budget), budget);
}

async function question(
  { promptContext, to }: ActJob,
  instruction: string,
  call: Call,
): Promise<{ question: string; to?: string }> {
  const opening = keywords(instruction.split(" ").slice(1, 5).join(" "));
  const named = promptContext.others.find(
    ({ name }) => keywords(name).length > 0 && keywords(name).every((word) => opening.includes(word)),
  );
  const job: WriteJob = { promptContext, purpose: "ask", instruction, to: named ? [named] : to };
  return { question: (await write(job, call)).text, ...(named && { to: named.name }) };
}

async function returned(intent: Intent, job: ActJob, made: Made[], call: Call): Promise<Json> {
  const what = intent.clause.replace(/^return\s*/i, "");
  if (/^\$\w+$/.test(what)) return ownValue(job.promptContext.variables, what.slice(1)) ?? null;
  if (!what.includes(" ")) return what ? parsed(what) : null;
  const result = made.findLast(({ name }) => name !== "set")?.result;
  if (result !== undefined) return parsed(result);
  return (
    await write({ promptContext: job.promptContext, purpose: "speak", instruction: `Give ${what}`, to: [] }, call)
  ).text;
}

/** What the last tool or person gave, or else what the model makes of the step. */
async function valueFor(
  variable: string,
  { clause }: Intent,
  { promptContext }: ActJob,
  made: Made[],
  call: Call,
): Promise<Json> {
  const last = made.findLast(({ name }) => name !== "set");
  if (last?.name === "ask") {
    return (
      (await textFor(variable, { question: JSON.parse(last.arguments).question, reply: last.result }, call)) ?? null
    );
  }
  if (last) return parsed(last.result);
  const task = `${evidenceFor(clause, promptContext, call.budget)}\nTask: ${clipped(withValues(clause, { ...promptContext.variables, [variable]: "" }, 200), call.budget)}`;
  const { text } = await call.complete({
    messages: quiz("Work out the value for each task.", VALUE_EXAMPLES, `${task.trim()}\n${variable} =`),
    grammar: String.raw`root ::= " " [^\n]+ "\n"`,
    max_tokens: 120,
  });
  return parsed(text.trim());
}

function parsed(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
