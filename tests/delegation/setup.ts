import { memoryStore, tool } from "playbook-rooms";
import { z } from "zod";

export const TEAM = `# Ana:Human
# Ben:Human

# Manager
Runs the desk.

# Billing
Handles invoices and refunds.

# Research
Finds things out.
`;

export const calls = (...list) => ({ calls: list.map(([name, input]) => ({ name, input })) });

/** What the model was told of its calls so far. */
export const resultsIn = ({ request }) =>
  request.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

export const toolNames = ({ request }) => request.tools?.map(({ name }) => name) ?? [];

export const statuses = (list) => list.map(({ status }) => status);

export const session = (more = {}) => ({ id: "s", store: memoryStore(), ...more });

/** A tool that needs approval, and the amounts that it has paid. */
export function refunds(more = {}) {
  const paid = [];
  const refund = tool({
    description: "Pay money back to a customer",
    input: z.object({ amount: z.number().positive() }),
    needsApproval: true,
    run: ({ amount }) => `Paid ${amount}, payment ${paid.push(amount)}`,
    ...more,
  });
  return { paid, refund };
}

export const simple = (run, more = {}) => tool({ description: "For a test", run, ...more });
