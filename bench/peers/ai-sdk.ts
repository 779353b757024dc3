/** The AI SDK leaves hand-offs and storage to the application: one `streamText` and one row a turn. */
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { streamText } from "ai";
import { historyFor, nextSpeaker, openTable, PERSONAS, type RunTeam, type Said } from "../apps/team.js";

export const runTeam: RunTeam = async (session, baseURL, turns) => {
  const model = createOpenAICompatible({ name: "bench", baseURL, includeUsage: true })("bench");
  const save = await openTable(session);
  const log: Said[] = [];
  while (log.length < turns) {
    const from = nextSpeaker(log.at(-1)?.text);
    const text = await streamText({ model, system: PERSONAS[from], messages: historyFor(from, log) }).text;
    await save({ from, text });
    log.push({ from, text });
  }
  return log.length;
};
