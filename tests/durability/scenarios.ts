// What the simulation plays. A scenario's model and people go only by what they are shown, so a crash loses them nothing.
import { tool } from "playbook-rooms";
import { z } from "zod";

const calls = (...list) => ({ calls: list.map(([name, input]) => ({ name, input })) });
const hasActed = ({ request }) => request.messages.at(-1).role === "tool";

/** `act(what, key)` is the outside world. Paying twice pays twice; stamping twice under one key stamps once. */
export function toolsOn(act) {
  const input = z.object({ amount: z.number() });
  const run =
    (name) =>
    async ({ amount }, { idempotencyKey }) => {
      await act(`${name} ${amount}`, idempotencyKey);
    };
  return {
    pay: tool({ description: "Pay a supplier", input, run: run("pay") }),
    refund: tool({ description: "Refund a customer", input, needsApproval: true, run: run("refund") }),
    stamp: tool({ description: "Stamp a form", input, idempotent: true, run: run("stamp") }),
  };
}

const playbook = {
  source: `# Ana:Human

# Host
## Main
### Steps
- Greet Ana
- For each $day in [1, 2]
  - Ask Ana for her $dish
  - If the dish is warm
    - $bill = Price($dish) + $day
  - pay($bill)
- Wait 10 minutes
- Sort out the rest somehow
- Tell Ana "That makes $bill"
- End program

## Price($dish)
### Steps
- Return len($dish)
`,
  begin: (room) => room.start(),
  model(call) {
    if (call.job === "choose") return { choice: "yes" };
    if (call.job === "understand") return { values: { dish: "soup" } };
    if (call.job !== "act" || hasActed(call)) return `Words for: ${call.instruction}`;
    return calls(["stamp", { amount: 1 }], ["pay", { amount: 20 }], ["ask", { question: "Anything else?" }]);
  },
  answer: () => "soup",
  finished: ({ stop }) => stop?.reason === "ended",
  acts: ["pay 20", "pay 5", "pay 6", "stamp 1"],
};

const meeting = {
  source: `# Ana:Human

# Ben:Human
delivery_channel: sms

# Cleo:Human
delivery_channel: email
meeting_notifications: none

# Host
## Main
### Steps
- Start the tasting
- Say("Cleo", "The tasting is over")
- End program

## Tasting
meeting: true
required_attendees: [Ana, Ben, Cleo]
### Steps
- Welcome everyone
- Ask Ana and Ben "Red or white?"
- Privately tell Ben about the bill
- Ask Cleo "Shall we buy it?" as $buy (options: Yes, No; within 1 week; otherwise assume "No")
- Say("Ana", "The answer is $buy")
`,
  begin: (room) => room.start(),
  model: ({ job, instruction }) => (job === "understand" ? { commands: [] } : `Words for: ${instruction}`),
  answer: ({ to }) => ({ Ana: "Red", Ben: "White" })[to],
  finished: ({ stop }) => stop?.reason === "ended",
  acts: [],
};

const agentic = {
  source: "# Ana:Human\n\n# Boss\nrole: manager\n\n# Buyer\n\n# Scout\n\n# Writer\nrole: synthesizer\n",
  begin: (room) => room.pursue({ goal: "Stock the shop", checkpoints: ["Report"] }),
  model(call) {
    const { agent, prompt } = call;
    if (agent === "Scout") return "Rivals charge 9.";
    if (agent === "Buyer") return hasActed(call) ? "Bought for 7." : calls(["pay", { amount: 7 }]);
    if (agent === "Writer") {
      const report = { name: "Report", type: "document", content: "We sell at 8." };
      return hasActed(call) ? "The report is saved." : calls(["create_deliverable", report]);
    }
    if (prompt.includes("The report is saved.")) return "- [x] Report\nGOAL COMPLETE";
    return prompt.includes("Bought for 7.") ? "@Writer write it up." : "- [ ] Report\n@Buyer buy. @Scout look around.";
  },
  answer: () => "Approve",
  finished: ({ stop }) => stop?.reason === "goal-complete",
  acts: ["pay 7"],
};

const delegation = {
  source: "# Ana:Human\n\n# Manager\nRuns the desk.\n\n# Billing\nHandles refunds.\n\n# Research\nFinds things out.\n",
  async begin(room) {
    const tasks = [
      room.delegate("Settle the complaint", { id: "complaint", to: "Manager" }),
      room.delegate("Stamp the form", { id: "form", to: "stamp", input: { amount: 2 } }),
    ];
    // Page code asks again at every load, and this page does not wait for the results.
    for (const task of tasks) task.catch(() => undefined);
  },
  begun: ({ delegations }) => ["complaint", "form"].every((id) => delegations.some((task) => task.id === id)),
  model(call) {
    if (call.agent === "Research") return "The customer is right.";
    if (hasActed(call)) return `${call.agent} is done.`;
    if (call.agent === "Billing") return calls(["refund", { amount: 5 }], ["refund", { amount: 500 }]);
    return calls(["delegate", { to: "Billing", task: "Refund" }], ["delegate", { to: "Research", task: "Check" }]);
  },
  approves: ({ input }) => input.amount < 100,
  finished: ({ delegations }) => delegations.length >= 4 && delegations.every(({ status }) => status === "done"),
  // A model's failure fails a task and not the room, which is another outcome and no fault.
  modelMustAnswer: true,
  acts: ["refund 5", "stamp 2"],
};

const set = (name, quote) => ({ do: "set", name, quote });
const MEANINGS = {
  "Why?": [{ do: "reply" }],
  "When?": [{ do: "clarify", between: ["Hours", "Post"] }],
  "Make it 1.200": [set("amount", "1.200")],
  "A person, please": [{ do: "handoff" }],
  "A lamp, on the 3rd floor": [set("item", "lamp"), set("floor", "3rd")],
  "Stop that": [{ do: "cancel" }],
  "Yes, but for 4": [set("more", "Yes"), set("size", "4")],
  "Make it 6": [set("size", "6")],
  "Make it 7": [set("size", "7")],
};
const said = (messages, words) => messages.some(({ text }) => text.includes(words));

const dialogue = {
  source: `# Ana:Human
# Boss:Human
# Sam:Human
# Host
handoff: Sam
## Main
### Steps
- Ask Ana "How much?" as $amount
- If $amount > 100
  - Ask Boss "Pay $amount?" as $ok (yes or no)
- Ask Ana "What for?" as $item
- Ask Ana "Which floor?" as $floor
- Confirm $amount and $item with Ana
- pay(amount=$amount)
- Ask Ana "Anything else?" as $more
## Hours
### Triggers
- When user asks for the hours
### Steps
- Tell Ana "Nine to five"
## Post
### Triggers
- When user asks about the post
### Steps
- Tell Ana "On Mondays"
## Bye
### Triggers
- On cancel
### Steps
- End program
`,
  begin: (room) => room.start(),
  model: ({ job, prompt }) =>
    job === "understand" ? { commands: MEANINGS[/New message.*: "(.*)"/.exec(prompt)[1]] } : "Because.",
  answer({ to, question, options }, messages) {
    if (to === "Boss" || question.startsWith("Is this right")) return "Yes";
    if (question.startsWith("Do you mean")) return options.includes("Hours") ? "Hours" : "1200";
    if (question.includes("How much")) return ["Why?", "When?"].find((words) => !said(messages, words)) ?? "20";
    if (question.includes("Anything else")) return "Stop that";
    return ["Make it 1.200", "A person, please"].find((words) => !said(messages, words)) ?? "A lamp, on the 3rd floor";
  },
  page: (room) => (room.seat("Sam").handoff ? [() => room.seat("Sam").handBack(undefined, { id: "back" })] : []),
  finished: ({ stop }) => stop?.reason === "ended",
  acts: ["pay 1200"],
};

/** Corrections that find a loop, another's question, an approval and a tool that has run, in words and by hand. */
const corrections = {
  source: `# Ana:Human
# Ben:Human
delivery_channel: sms
# Sam:Human
# Host
handoff: Sam
## Main
### Steps
- Repeat 1 times
  - Ask Ana "How many?" as $size (whole number)
  - Ask Ana "Go on?" as $more (yes or no)
  - If not $more
    - Break
- $cost = $size * 2
- If the party is welcome
  - Ask Ben "Which wine?" as $wine (options: Red, White; within 1 week)
- refund(amount=$cost)
- Ask Ana "Anything else?" as $rest
## Bye
### Triggers
- On cancel
### Steps
- End program
`,
  begin: (room) => room.start(),
  model: (call) => (call.job === "choose" ? { choice: "yes" } : dialogue.model(call)),
  answer({ to, question }, messages) {
    if (to === "Ben" || said(messages, "speaking with Host again")) return undefined;
    return { "How many?": "3", "Go on?": "Yes, but for 4", "Anything else?": "Make it 7" }[question] ?? "Yes";
  },
  approves: ({ input }) => input.amount === 12 || undefined,
  page(room) {
    const { messages, requests, deliveries, stop } = room.state;
    const [ana, ben] = [room.seat("Ana"), room.seat("Ben")];
    const [wine] = ben.requests.filter(({ approval }) => !approval);
    const isShown = requests.some(({ approval }) => approval?.input.amount === 10);
    if (stop || deliveries.some(({ status }) => status !== "sent")) return [];
    if (wine && ana.values.size === 4) return [() => ana.correct({ size: 5 }, { id: "five" })];
    if (wine) return [() => ben.answer(wine.id, { wine: "Red" }, { id: "wine" })];
    if (isShown && !said(messages, "Make it 6")) return [() => ana.send("Make it 6", { id: "six" })];
    if (ana.playbook && said(messages, "speaking with Host again")) return [() => ana.cancel({ id: "off" })];
    return dialogue.page(room);
  },
  finished: ({ stop }) => stop?.reason === "ended",
  // The call whose approval showed the old amount.
  withdrawn: 1,
  seeds: 1,
  acts: ["refund 12"],
};

export const SCENARIOS = { playbook, meeting, agentic, delegation, dialogue, corrections };
