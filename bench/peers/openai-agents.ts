/** Agents orchestrated by code, with tracing off. Its own hand-offs are tool calls, which would change the history. */
import { Agent, OpenAIChatCompletionsModel, Runner } from "@openai/agents";
import OpenAI from "openai";
import { historyFor, nextSpeaker, openTable, PERSONAS, type RunTeam, type Said } from "../apps/team.js";

export const runTeam: RunTeam = async (session, baseURL, turns) => {
  const client = new OpenAI({ baseURL, apiKey: "none", dangerouslyAllowBrowser: true });
  const model = new OpenAIChatCompletionsModel(client, "bench");
  const agent = (name: keyof typeof PERSONAS): Agent => new Agent({ name, instructions: PERSONAS[name], model });
  const agents = { Manager: agent("Manager"), Researcher: agent("Researcher"), Writer: agent("Writer") };
  const runner = new Runner({ tracingDisabled: true });
  const save = await openTable(session);
  const log: Said[] = [];
  while (log.length < turns) {
    const from = nextSpeaker(log.at(-1)?.text);
    const input = historyFor(from, log).map(({ role, content }) =>
      role === "user"
        ? { role, content }
        : { role, status: "completed" as const, content: [{ type: "output_text" as const, text: content }] },
    );
    const result = await runner.run(agents[from], input, { stream: true });
    await result.completed;
    const said = { from, text: result.finalOutput ?? "" };
    await save(said);
    log.push(said);
  }
  return log.length;
};
