import { scriptedModel } from "playbook-rooms/testing";
import { open } from "../support/rooms.js";

export const TEAM = `# Ana:Human
name: Ana Ruiz

# Ben:Human

# Boss
role: manager

# Billing
role: specialist

You know the invoices.

# Research
display_name: Market Research
model: big

# Critic
role: critic

# Writer
role: synthesizer
`;

export const DONE = "GOAL COMPLETE";

/** A team that has pursued a goal with a scripted model until it settled. */
export async function pursued(script, pursue = {}, options = {}) {
  const model = scriptedModel(script);
  const room = await open(TEAM, { model, ...options });
  await room.pursue({ goal: "Price the new plan", ...pursue });
  await room.settled();
  return { room, model, speakers: () => model.calls.map(({ agent }) => agent) };
}

export const calling = (name, input, text = "") => ({ text, calls: [{ name, input }] });
export const saving = (name, content, text = "") =>
  calling("create_deliverable", { name, type: "document", content }, text);
export const notices = (room) => room.state.messages.filter(({ system }) => system).map(({ text }) => text);

/** Runs `act`, and waits for all that it sets off. */
export async function settle(room, act) {
  await act;
  await room.settled();
}

/** A healthy team that never finishes. */
export function busyScript(padding = "") {
  let count = 0;
  return ({ agent, job }) => {
    if (job === "chat") return "The team is pricing regions one by one.";
    return agent === "Boss"
      ? `@Billing @Research price region ${++count}.`
      : `Region ${count} costs ${count * 7}.${padding}`;
  };
}
