import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { approve, assertClosedToStrangers, bearer, keys, post, project, release, runWith, url } from "./rookery.js";

const LATEST = "2026-07-28";
const TEAM = `/mcp/${project}`;
const clients = [];
after(() => Promise.all(clients.map((client) => client.close())));

async function connect(revision, { path = TEAM, key = keys.ann, onForm } = {}) {
  const client = new Client(
    { name: "test", version: "1" },
    {
      versionNegotiation: { mode: revision === LATEST ? "auto" : "legacy" },
      capabilities: onForm && { elicitation: { form: {} } },
    },
  );
  if (onForm) client.setRequestHandler("elicitation/create", ({ params }) => onForm(params));
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url + path), { requestInit: { headers: bearer(key) } }),
  );
  assert.equal(client.getNegotiatedProtocolVersion(), revision);
  clients.push(client);
  return client;
}

const call = (client, given, { _meta, ...options } = {}) =>
  client.callTool({ name: "call_desk_agent", arguments: given, _meta }, options);
const standingOf = async (...words) => (await call(...words)).structuredContent;

for (const revision of [LATEST, "2025-11-25"]) {
  describe(revision, () => {
    test("the tools are the exposed agents that the caller may use", async () => {
      const namesAt = async (where) =>
        (await (await connect(revision, where)).listTools()).tools.map(({ name }) => name);

      assert.deepEqual(await namesAt(), ["call_desk_agent"]);
      assert.deepEqual(await namesAt({ key: keys.sam }), ["call_desk_agent", "call_vault_agent"]);
      assert.deepEqual(await namesAt({ key: keys.sam, path: `${TEAM}/vault` }), ["call_vault_agent"]);
      assert.deepEqual(await namesAt({ key: keys.sam, path: "/agents/desk/mcp" }), ["call_desk_agent"]);
      await assert.rejects((await connect(revision)).callTool({ name: "call_vault_agent" }), { code: -32602 });
    });

    test("a call tells its progress, and its session goes on for its user alone", async () => {
      const client = await connect(revision);
      await client.listTools();
      const progress = [];

      const first = await call(client, { message: "sum" }, { onprogress: ({ message }) => progress.push(message) });

      const { session_id, run_id } = first.structuredContent;
      assert.deepEqual(progress, ["Accepted", "desk calls calculator", "calculator has answered"]);
      assert.deepEqual(
        first.content.map(({ text }) => text),
        ["The tool said: 42", `session_id: ${session_id}`],
      );
      assert.match((await standingOf(client, { message: "recall", session_id })).output, /^user: sum/);
      const bob = await connect(revision, { key: keys.bob });
      for (const stolen of [{ session_id }, { run_id }]) {
        const refused = await call(bob, { message: "recall", ...stolen });
        assert.deepEqual([refused.isError, refused.structuredContent], [true, undefined]);
      }
    });

    test("a slow run gives a handle", async () => {
      const client = await connect(revision);

      const slow = await standingOf(
        client,
        { message: `hold ${revision}` },
        { _meta: { "io.rookery/waitSeconds": 1 } },
      );

      assert.deepEqual([slow.status, slow.link], ["running", `${url}/projects/${project}/chat/${slow.session_id}`]);
      await release(revision);
      assert.equal((await standingOf(client, { message: "", run_id: slow.run_id })).output, "Hello, world");
    });

    test("without forms, the next message answers a question, and an approval waits for a person", async () => {
      const client = await connect(revision);
      const { session_id, notice } = await standingOf(client, { message: "ask" });
      assert.match(notice, /^Which colour\?/);
      assert.match((await standingOf(client, { message: "Green", session_id })).output, /Green/);

      const { run_id, status, session_id: session } = await standingOf(client, { message: `refund ${revision}` });
      assert.equal(status, "waiting");
      assert.match(
        (await call(client, { message: "yes", session_id: session })).content[0].text,
        /answered or cancelled/,
      );
      await approve(run_id, keys.ann);
      assert.equal((await standingOf(client, { run_id })).output, `The tool said: Refunded ${revision}`);
    });

    test("a tool set is a server of its own, whose waiting calls are fetched by a handle", async () => {
      const client = await connect(revision, { path: `${TEAM}/till` });
      const { tools } = await client.listTools();
      const use = (name, given) => client.callTool({ name, arguments: given });

      assert.equal(client.getInstructions(), "The shop's till");
      assert.deepEqual(
        tools.map(({ name }) => name),
        ["calculator", "refund", "rookery_get_result"],
      );
      assert.deepEqual(tools[1].inputSchema.properties, { order: { type: "string" } });
      assert.deepEqual((await use("calculator", { expression: "6*7" })).content, [{ type: "text", text: "42" }]);
      assert.match((await use("refund", { order: 7 })).content[0].text, /arguments are invalid/);
      await assert.rejects(use("wire", {}), { code: -32602 });
      await assert.rejects(connect(revision, { path: `${TEAM}/safe` }));

      const waiting = await use("refund", { order: "till" });
      const run_id = waiting._meta["io.rookery/run_id"];
      assert.equal(waiting.isError, true);
      assert.ok(waiting.content[0].text.endsWith(`call rookery_get_result with run_id ${run_id}.`));
      await approve(run_id, keys.ann);
      assert.equal((await use("rookery_get_result", { run_id })).content[0].text, "Refunded till");
    });

    test("a failed run and bad arguments are results that a model can read", async () => {
      const client = await connect(revision);
      for (const [given, reason] of [
        [{ message: "fail" }, /Not today/],
        [{}, /message is missing/],
        [{ mesage: "Hi" }, /Unknown field "mesage"/],
        [{ message: "Hi", session_id: "mine" }, /no such session/],
      ]) {
        const { isError, content } = await call(client, given);
        assert.equal(isError, true);
        assert.match(content[0].text, reason);
      }
    });
  });
}

test("a client with forms is asked, and may answer, decline or dismiss", async () => {
  const forms = [];
  const responses = [
    { action: "accept", content: { text: "Green" } },
    { action: "accept", content: { approve: true } },
    { action: "decline" },
    { action: "cancel" },
  ];
  const client = await connect(LATEST, { onForm: ({ message }) => responses[forms.push(message) - 1] });

  assert.match((await standingOf(client, { message: "ask" })).output, /Green/);
  assert.equal((await standingOf(client, { message: "refund by form" })).output, "The tool said: Refunded by form");
  assert.doesNotMatch((await standingOf(client, { message: "refund never" })).output, /Refunded/);
  assert.equal((await standingOf(client, { message: "refund not yet" })).status, "waiting");
  assert.equal(forms[1], 'A call of refund waits for approval by you.\n{"order":"by form"}');
});

test("a form that is refused leaves its run waiting, and the result has the handle", async () => {
  const responses = [{ text: "Maybe" }, { approve: true }];
  const onForm = () => ({ action: "accept", content: responses.shift() });
  const client = await connect(LATEST, { path: `${TEAM}/till`, onForm });

  const refused = await client.callTool({ name: "refund", arguments: { order: "till by form" } });

  const [, run_id] = refused.content[0].text.match(/The run still waits.* run_id (\S+)\.$/);
  assert.equal(refused.isError, true);
  const { content } = await client.callTool({ name: "rookery_get_result", arguments: { run_id } });
  assert.equal(content[0].text, "Refunded till by form");
});

test("a reviewer cannot write in a session that waits, and is not told what for", async () => {
  const { session_id } = await standingOf(await connect(LATEST), { message: "refund unreviewed" });

  const { content } = await call(await connect(LATEST, { key: keys.reviewer }), { message: "Hi", session_id });

  assert.match(content[0].text, /no such session/);
});

test("in a shared session each tool reaches its own agent", async () => {
  const client = await connect(LATEST);
  const { session_id, output } = await standingOf(client, { message: "route" });

  assert.equal(output, "Billing here");
  assert.equal((await standingOf(client, { message: "Hi", session_id })).output, "You said: Hi");
});

test("closing the stream cancels the run, and a key makes a repeat the same run", async () => {
  const client = await connect(LATEST);
  const stop = new AbortController();
  await assert.rejects(call(client, { message: "hold mcp" }, { signal: stop.signal, onprogress: () => stop.abort() }));
  await runWith("hold mcp", "cancelled");

  const once = () => standingOf(client, { message: "Hi" }, { _meta: { "io.rookery/idempotencyKey": "once" } });
  assert.deepEqual(await once(), await once());
});

test("./rookery mcp carries calls, progress, refusals and cancelling over stdio", async () => {
  const start = async (mode, key, server = "desk") => {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    clients.push(client);
    const env = { ...process.env, ROOKERY_KEY: key };
    await client.connect(
      new StdioClientTransport({ command: "../../rookery", args: ["mcp", `${project}/${server}`], env }),
    );
    return client;
  };
  const client = await start({ pin: LATEST }, keys.ann);
  const stop = new AbortController();
  const held = call(client, { message: "hold stdio" }, { signal: stop.signal, onprogress: () => {} });

  assert.equal((await standingOf(client, { message: "Grüße\n😀" })).output, "You said: Grüße\n😀");
  await runWith("hold stdio", "running");
  stop.abort();
  await assert.rejects(held);
  await runWith("hold stdio", "cancelled");
  assert.equal((await standingOf(client, { message: "sum" }, { onprogress: () => {} })).output, "The tool said: 42");
  const sum = { name: "calculator", arguments: { expression: "6*7" } };
  assert.equal((await (await start("legacy", keys.ann, "till")).callTool(sum)).content[0].text, "42");
  await assert.rejects(start("legacy", "rk_wrong"), /The key is unknown or revoked/);
});

test("malformed requests get the protocol's errors, and strangers nothing", async () => {
  const _meta = { "io.modelcontextprotocol/protocolVersion": LATEST, "io.modelcontextprotocol/clientCapabilities": {} };
  const request = (method, params) => ({ jsonrpc: "2.0", id: 7, method, params });
  const latest = (method) => ({ "MCP-Protocol-Version": LATEST, "Mcp-Method": method });
  const named = (name) => ({ ...latest("tools/call"), "Mcp-Name": name });
  for (const [body, headers, status, code] of [
    ["{", {}, 400, -32700],
    [[request("ping")], {}, 400, -32600],
    [request("prompts/list"), {}, 200, -32601],
    [request("ping", { _meta }), latest("ping"), 404, -32601],
    [request("tools/list"), latest("tools/list"), 400, -32602],
    [request("tools/list", { _meta }), latest("ping"), 400, -32020],
    [request("tools/call", { _meta, name: "call_desk_agent" }), latest("tools/call"), 400, -32020],
    [request("tools/call", { _meta, name: "größe" }), named("=?base64?Z3LDtsOfZQ==?="), 400, -32602],
    [request("tools/call", { _meta, name: "größe" }), named("=?base64?Z3LDtsOfZQ?="), 400, -32020],
    [request("tools/list"), { "MCP-Protocol-Version": "1999-01-01" }, 400, -32022],
  ]) {
    const response = await post(TEAM, body, { ...headers, ...bearer(keys.ann) });
    assert.deepEqual([response.status, (await response.json()).error.code], [status, code], JSON.stringify(body));
  }
  assert.equal((await post(TEAM, request("ping"), { ...bearer(keys.ann), Origin: "https://example.com" })).status, 403);
  assert.equal((await post(TEAM, request("ping"), bearer(keys.outsider))).status, 404);
  await assertClosedToStrangers((agent) => `${TEAM}/${agent}`, request("ping"));
});
