/** The least that does the work: plain `fetch`, and one IndexedDB write a turn. */
import { historyFor, nextSpeaker, openTable, PERSONAS, type RunTeam, type Said } from "./team.js";

export const runTeam: RunTeam = async (session, baseURL, turns) => {
  const save = await openTable(session);
  const log: Said[] = [];
  while (log.length < turns) {
    const from = nextSpeaker(log.at(-1)?.text);
    const messages = [{ role: "system", content: PERSONAS[from] }, ...historyFor(from, log)];
    const response = await fetch(`${baseURL}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ model: "bench", stream: true, messages }),
    });
    const events = (await response.text()).match(/\{.*/g) ?? [];
    const said = { from, text: events.map((event) => JSON.parse(event).choices[0]?.delta.content ?? "").join("") };
    await save(said);
    log.push(said);
  }
  return log.length;
};
