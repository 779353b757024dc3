import { type Model, openRoom, parse, type Tool, tool } from "playbook-rooms";
import { type Outcome, parametersOf, type Scenario } from "./scenario.js";

export async function playInRoom(scenario: Scenario, model: Model): Promise<Outcome> {
  const { program, diagnostics } = parse(scenario.playbook);
  if (!program) throw new Error(`${scenario.name}: ${diagnostics[0]?.message}`);
  const toolInputs: string[] = [];
  const room = await openRoom({ program, model, tools: toolsOf(scenario, toolInputs) });
  const script = [...scenario.script];
  await (program.metadata.goal ? room.pursue({}) : room.start());
  for (await room.settled(); room.state.status === "waiting"; await room.settled()) {
    const [person, words = ""] = script[0] ?? [];
    if (!person || room.seat(person).requests.length === 0) break;
    script.shift();
    await room.seat(person).send(words);
  }

  const { status, stop, messages } = room.state;
  const agents = room.agents.filter(({ type }) => type === "AI").map(({ name }) => name);
  await room.close();
  const over = status === "ended" || status === "idle";
  return {
    finished: over && script.length === 0,
    unused: script.length,
    problem: over ? undefined : (stop?.message ?? "It asked what the script does not answer."),
    said: messages.filter(({ from }) => agents.includes(from)).map(({ text }) => text),
    toolInputs,
    transcript: messages.map(({ from, text }) => `${from}: ${text}`),
  };
}

function toolsOf({ tool: offered }: Scenario, inputs: string[]): Record<string, Tool> {
  if (!offered) return {};
  const { name, description, field, result } = offered;
  const run = (input: Record<string, unknown>): string => {
    inputs.push(String(input[field]));
    return result;
  };
  return { [name]: tool({ description, input: parametersOf(field), run }) };
}
