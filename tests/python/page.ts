import { indexedDbStore, openRoom, parse } from "playbook-rooms";
import { python } from "playbook-rooms/python";

const SOURCE = `# Host
\`\`\`python
@playbook
async def Add():
    total = 40
    await Say("user", "How many more?")
    [reply] = await WaitForMessage("human")
    return total + int(reply.content)
\`\`\`
## Main
### Steps
- Ask user "Ready?"
- Say Add()
`;

export async function say(id, text) {
  const room = await openRoom({ id, program: parse(SOURCE).program, store: indexedDbStore(), python: python() });
  await room.start();
  if (text) await room.seat().send(text);
  await room.settled();
  await room.close();
  return room.state.stop?.message ?? room.state.messages.map((message) => message.text);
}
