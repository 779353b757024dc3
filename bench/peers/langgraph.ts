/** A node for each agent, and a checkpointer. None for IndexedDB is published, so this is the least that saves. */
import { Annotation, END, START, StateGraph } from "@langchain/langgraph/web";
import { MemorySaver } from "@langchain/langgraph-checkpoint";
import { ChatOpenAI } from "@langchain/openai";
import { historyFor, type Member, nextSpeaker, openTable, PERSONAS, type RunTeam, type Said } from "../apps/team.js";

const State = Annotation.Root({
  log: Annotation<Said[]>({ reducer: (log, added) => log.concat(added), default: () => [] }),
});
type TeamState = typeof State.State;

class IndexedDbSaver extends MemorySaver {
  constructor(readonly save: (row: unknown) => Promise<void>) {
    super();
  }

  override async put(
    ...[config, checkpoint, metadata]: Parameters<MemorySaver["put"]>
  ): ReturnType<MemorySaver["put"]> {
    const [, bytes] = await this.serde.dumpsTyped({ checkpoint, metadata });
    await this.save(bytes);
    return { configurable: { ...config.configurable, checkpoint_id: checkpoint.id } };
  }
}

export const runTeam: RunTeam = async (session, baseURL, turns) => {
  const model = new ChatOpenAI({ model: "bench", apiKey: "none", configuration: { baseURL } });
  const node =
    (from: Member) =>
    async ({ log }: TeamState): Promise<TeamState> => {
      // Not `invoke` with `streaming`, which downloads a tokenizer to count the prompt.
      const chunks = await model.stream([{ role: "system", content: PERSONAS[from] }, ...historyFor(from, log)]);
      let text = "";
      for await (const chunk of chunks) text += chunk.text;
      return { log: [{ from, text }] };
    };
  const next = ({ log }: TeamState): string => (log.length < turns ? nextSpeaker(log.at(-1)?.text) : END);
  const graph = new StateGraph(State)
    .addNode({ Manager: node("Manager"), Researcher: node("Researcher"), Writer: node("Writer") })
    .addEdge(START, "Manager")
    .addConditionalEdges("Manager", next)
    .addConditionalEdges("Researcher", next)
    .addConditionalEdges("Writer", next)
    .compile({ checkpointer: new IndexedDbSaver(await openTable(session)) });
  const options = { configurable: { thread_id: session }, recursionLimit: turns + 1, durability: "sync" as const };
  return (await graph.invoke({ log: [] }, options)).log.length;
};
