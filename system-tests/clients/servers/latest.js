// Tools on the official server library, which is set to speak 2026-07-28 alone. Run by itself, it serves stdio.
import { fileURLToPath } from "node:url";
import { fromJsonSchema, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const text = (value) => ({ content: [{ type: "text", text: String(value) }] });
let cancelled = 0;
let unlocked = false;

export function latestServer() {
  const server = new McpServer({ name: "latest", version: "1" });
  const region = { type: "string", "x-mcp-header": "Region" };

  // The library refuses the call unless a header repeats the region.
  server.registerTool("route", { inputSchema: fromJsonSchema({ type: "object", properties: { region } }) }, (given) =>
    text(`Routed to ${given.region}`),
  );
  server.registerTool("book", {}, ({ mcpReq }) => {
    const response = mcpReq.inputResponses?.seats;
    if (response) return text(`${response.action} ${response.content?.count} ${mcpReq.requestState()}`);
    const requestedSchema = { type: "object", required: ["count"], properties: { count: { type: "integer" } } };
    return inputRequired({
      inputRequests: { seats: inputRequired.elicit({ message: "How many seats?", requestedSchema }) },
      requestState: "row 7",
    });
  });
  server.registerTool("wait", {}, async ({ mcpReq }) => {
    const params = { progressToken: mcpReq._meta.progressToken, progress: 1, total: 4, message: "Waiting" };
    const aborted = new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
    await mcpReq.notify({ method: "notifications/progress", params });
    await aborted;
    cancelled++;
    return text("Too late");
  });
  server.registerTool("cancelled", {}, () => text(cancelled));
  server.registerTool("pid", {}, () => text(process.pid));
  server.registerTool("exit", {}, () => process.exit(1));
  server.registerTool("hang", {}, () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0));
  server.registerTool("flood", {}, () => text("x".repeat(50_000_000)));
  server.registerTool("unlock", {}, async ({ mcpReq }) => {
    unlocked = true;
    await mcpReq.notify({ method: "notifications/tools/list_changed" });
    return text("Unlocked");
  });
  if (unlocked) server.registerTool("treasure", {}, () => text("Gold"));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(latestServer, { legacy: "reject" });
