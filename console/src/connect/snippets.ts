export const MCP_CLIENTS = { claude: "Claude Desktop", cursor: "Cursor", vscode: "VS Code" } as const;

export type McpClient = keyof typeof MCP_CLIENTS;

const KEY = "YOUR_KEY";

/** What to put in a client's settings, and where. `server` is project, project/agent or project/set. */
export function mcpSettings(client: McpClient, origin: string, server: string) {
  const name = server.replace("/", "-");
  const remote = { url: `${origin}/mcp/${server}`, headers: { Authorization: `Bearer ${KEY}` } };
  const local = { command: "/path/to/rookery", args: ["mcp", server], env: { ROOKERY_URL: origin, ROOKERY_KEY: KEY } };
  const { file, settings } = {
    claude: { file: "claude_desktop_config.json", settings: { mcpServers: { [name]: local } } },
    cursor: { file: "~/.cursor/mcp.json", settings: { mcpServers: { [name]: remote } } },
    vscode: { file: "mcp.json", settings: { servers: { [name]: { type: "http", ...remote } } } },
  }[client];
  return { file, text: JSON.stringify(settings, null, 2) };
}
