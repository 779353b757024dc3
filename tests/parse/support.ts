import { parse } from "playbook-rooms";
import { programOf } from "../support/rooms.js";

export { programOf };

export const PEOPLE = "# Ana:Human\nname: Ana Silva\n# Ben:Human\n";

/** The steps of `Host.Main`, which are given without their first bullet. */
export function stepsOf(steps: string, { people = PEOPLE, more = "" } = {}) {
  const program = programOf(`${people}# Host\n## Main($plan, $name)\n### Steps\n- ${steps}\n\n${more}`);
  return program.agents.find((agent) => agent.name === "Host").playbooks[0].steps;
}

export const stepOf = (steps: string, options?) => stepsOf(steps, options).at(-1);

/** Each diagnostic as `severity code line:column`. */
export const problemsOf = (source, options?) =>
  parse(source, options).diagnostics.map(({ severity, code, line, column }) => `${severity} ${code} ${line}:${column}`);

/** An expression in a notation that is quick to read. */
export function show(expression): string {
  if (typeof expression === "string") return expression;
  const all = (items) => items.map(show).join(", ");
  const shown = {
    value: ({ value }) => JSON.stringify(value),
    variable: ({ name }) => name,
    template: ({ parts }) => parts.map((part) => (typeof part === "string" ? part : `‹${show(part)}›`)).join(""),
    list: ({ items }) => `[${all(items)}]`,
    object: ({ entries }) => `{${entries.map(([key, value]) => `${key}: ${show(value)}`).join(", ")}}`,
    member: ({ of, key }) => `${show(of)}[${show(key)}]`,
    unary: ({ operator, operand }) => `(${operator} ${show(operand)})`,
    binary: ({ left, operator, right }) => `(${show(left)} ${operator} ${show(right)})`,
    call: ({ agent, name, args, named = {} }) => {
      const keywords = Object.entries(named).map(([key, value]) => `${key}=${show(value)}`);
      return `${agent ? `${agent}.` : ""}${name}(${all([...args, ...keywords])})`;
    },
  };
  return shown[expression.type](expression);
}

export const outline = (steps) =>
  steps.map(({ text, steps: nested }) => (nested.length > 0 ? [text, outline(nested)] : text));

export const SAMPLE = `---
title: Bike shop
---
# Rider:Human
"""
Brings a bike in. Doesn't know what's wrong.
"""
metadata:
  name: Zoë Marín
  phone: +4420
  business_hours: Mon-Fri 9-5

# Front Desk
Books repairs at the café counter.

## Book a repair($bike, $slots = 2)
### Triggers
- When the program starts
### Steps
- Ask Rider for her $fault
- If $slots > 0
  - Say("Rider", "We'll take the $bike: €40")
  - While the rider has questions
    - Answer Rider
- Otherwise
  - Apologize to Rider
- End program
### Notes
- Never promise a date
`;
