// Serves other people's servers on free loopback ports, prints their addresses, and ends with its standard input.
import { once } from "node:events";
import { createServer, Server } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { greeter } from "./agent.js";
import { latestServer } from "./latest.js";

console.log = console.error;

// server-everything would listen on a fixed port of every interface.
const listen = Server.prototype.listen;
let newest;
Server.prototype.listen = function () {
  newest = once(this, "listening").then(() => `http://127.0.0.1:${this.address().port}`);
  return listen.call(this, 0, "127.0.0.1");
};

async function everything(transport) {
  await import(`@modelcontextprotocol/server-everything/dist/transports/${transport}.js`);
  return newest;
}

async function serve(handlerAt) {
  const server = createServer().listen();
  const url = await newest;
  server.on("request", handlerAt(url));
  return url;
}

const addresses = {
  http: `${await everything("streamableHttp")}/mcp`,
  sse: `${await everything("sse")}/sse`,
  latest: await serve(() => toNodeHandler(createMcpHandler(latestServer, { legacy: "reject" }))),
  agent: await serve(greeter),
};
process.stdout.write(`${JSON.stringify(addresses)}\n`);
process.stdin.on("end", () => process.exit()).resume();
