/** What a person says: whom it reaches, which question it answers, and who takes it up if it answers none. */
import type { SendOptions } from "../api.js";
import type { Decision } from "../engine/decision.js";
import type { State } from "../engine/journal.js";
import type { Work } from "../engine/work.js";
import { RoomError } from "../errors.js";
import { namesOf, resolveAgent } from "../names.js";
import { hasEnded, humansOf, once } from "../session.js";
import type { Message } from "../view.js";
import { type Audience, listenersOf, meansMeeting } from "./audience.js";
import { currentMeeting } from "./meetings.js";
import { mentionsIn } from "./mentions.js";
import { post } from "./messages.js";
import { hasLeft, presentHumans } from "./people.js";
import { audienceOfAnswer, questionsFor } from "./questions.js";

const MAX_MESSAGE_LENGTH = 200_000;

/** Gives the id of the message. */
export function send(decision: Decision, from: string, text: string, options: SendOptions = {}): string {
  return once(decision, options.id === undefined ? undefined : `send:${from}:${options.id}`, () => {
    checkText(text);
    const { state } = decision;
    if (hasLeft(state, from)) throw new RoomError("left", `${from} has left the room, and must join again to speak.`);
    const named = options.to === undefined ? undefined : namedAudience(state, from, [options.to].flat());
    const question = questionAnswered(state, from, named, options.replyTo);
    if (!question) return speak(decision, from, named ?? defaultAudience(decision, from, text), text).id;

    const audience = named ? including(named, question.from) : audienceOfAnswer(state, question);
    const message = post(decision, from, audience, text, { replyTo: question.id });
    decision.finish(question, text);
    return message.id;
  });
}

/** Puts a message before the agents in the name of the person last spoken with. It answers nothing and wakes nobody. */
export function guide(decision: Decision, text: string): void {
  checkText(text);
  const humans = humansOf(decision.state).map(({ name }) => name);
  const involved = ({ from, to }: { from: string; to: readonly string[] }): string | undefined =>
    [from, ...to].find((name) => humans.includes(name));
  const last = decision.state.messages.findLast((message) => !message.system && involved(message));
  const from = (last && involved(last)) ?? humans[0] ?? "User";
  post(decision, from, defaultAudience(decision, from, text), text);
}

export function checkText(text: string): void {
  if (typeof text !== "string" || text.trim() === "") {
    throw new RoomError("empty-message", "A message needs some text.");
  }
  if (text.length > MAX_MESSAGE_LENGTH) {
    const message = `This message has ${text.length} characters, and the limit is ${MAX_MESSAGE_LENGTH}. Split it.`;
    throw new RoomError("too-large", message);
  }
}

function speak(decision: Decision, from: string, audience: Audience, text: string): Message {
  const message = post(decision, from, audience, text);
  if (!hasEnded(decision.state)) decision.features.some((feature) => feature.hear?.(decision, message));
  return message;
}

function questionAnswered(
  state: State,
  from: string,
  named: Audience | undefined,
  replyTo: string | undefined,
): Work<"question"> | undefined {
  const open = questionsFor(state, from);
  if (replyTo === undefined) {
    const hears = (asker: string): boolean => !named || listenersOf(state, from, named).includes(asker);
    return open.find(({ approval, silent, from: asker }) => !approval && (!named || (silent && hears(asker))));
  }
  const question = open.find(({ id }) => id === replyTo);
  if (!question) {
    throw new RoomError("unknown-question", `${from} has no open question "${replyTo}". It may have been answered.`);
  }
  if (question.approval) {
    throw new RoomError("needs-approval", `"${replyTo}" is an approval, which text cannot give. Approve or refuse it.`);
  }
  return question;
}

function namedAudience(state: State, from: string, names: readonly string[]): Audience {
  const agents = names.filter((name) => !meansMeeting(state, name)).map((name) => resolveAgent(state.agents, name));
  const to = [...new Set(namesOf(agents))].filter((name) => name !== from);
  if (agents.length === names.length) {
    if (to.length === 0) throw new RoomError("no-audience", `"to" names nobody but ${from}. Name someone else.`);
    return { to };
  }
  const meeting = currentMeeting(state, from);
  if (!meeting) throw new RoomError("no-meeting", `${from} is not in a meeting. Name a recipient instead.`);
  return { meeting: meeting.id, ...(to.length > 0 && { addressees: to }) };
}

function including(audience: Audience, name: string): Audience {
  return audience.to && !audience.to.includes(name) ? { to: [...audience.to, name] } : audience;
}

/** The current meeting, else those named with an `@`, else the last partner, else the first AI, else everyone. */
function defaultAudience(decision: Decision, from: string, text: string): Audience {
  const { state } = decision;
  const meeting = currentMeeting(state, from);
  if (meeting) return { meeting: meeting.id };
  for (const feature of decision.features) {
    const audience = feature.route?.(decision, from, text);
    if (audience) return audience;
  }
  const mentioned = namesOf(mentionsIn(text, state.agents, "@")).filter((name) => name !== from);
  if (mentioned.length > 0) return { to: mentioned };
  const last = state.partners.get(from);
  const partner = last && !hasLeft(state, last) ? last : state.agents.find((agent) => agent.type === "AI")?.name;
  return { to: partner ? [partner] : namesOf(presentHumans(state)).filter((name) => name !== from) };
}
