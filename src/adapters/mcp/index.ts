import { nameKey } from "../../core/names.js";
import type { Tool, ToolServers } from "../../core/ports/tools.js";
import type { Agent } from "../../core/program.js";
import { checkOptions, type McpServerOptions, serverFor } from "./options.js";
import type { RemoteServer } from "./remote-server.js";

export type { McpServerOptions };

export interface McpServers extends ToolServers {
  /** Ends every connection and its session. A later call opens a new one. */
  close(): Promise<void>;
}

/**
 * The servers that a program may reach, by the name of their `:MCP` agent: a URL, options, or `true` to trust the URL
 * in the playbook. Nothing is loaded or connected until one is needed.
 */
export function mcpServers(servers: Record<string, string | URL | true | McpServerOptions>): McpServers {
  const allowed = new Map<string, McpServerOptions>();
  for (const [name, given] of Object.entries(servers)) {
    const options = given === true ? {} : typeof given === "string" || given instanceof URL ? { url: given } : given;
    checkOptions(name, options);
    allowed.set(nameKey(name), options);
  }
  const remotes = new Map<string, RemoteServer>();
  return {
    async toolsOf(agent: Agent): Promise<Record<string, Tool>> {
      const server = serverFor(agent, allowed.get(nameKey(agent.name)));
      const { RemoteServer } = await import("./remote-server.js");
      const key = `${agent.name} ${server.url}`;
      const remote = remotes.get(key) ?? new RemoteServer(server);
      remotes.set(key, remote);
      return remote.tools();
    },
    async close(): Promise<void> {
      await Promise.all([...remotes.values()].map((remote) => remote.close()));
    },
  };
}
