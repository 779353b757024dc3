export { indexedDbStore, loadSkill, openRoom, parse, tool } from "playbook-rooms";
export { mcpServers } from "playbook-rooms/mcp";
export { openaiModel } from "playbook-rooms/openai";
export { answerAs, scriptedModel } from "playbook-rooms/testing";
