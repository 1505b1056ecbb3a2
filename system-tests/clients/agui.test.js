import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { HttpAgent } from "@ag-ui/client";
import { approve, assertClosedToStrangers, bearer, keys, post, project, runWith, url } from "./rookery.js";

const pathOf = (agent) => `/agui/${project}/${agent}`;
const threadOf = (key = keys.ann, threadId = randomUUID()) =>
  new HttpAgent({ url: url + pathOf("desk"), headers: bearer(key), threadId });

/** The client puts every event through its verifier. */
async function run(agent, parameters, onEvent = () => {}) {
  const events = [];
  const { result } = await agent.runAgent(parameters, {
    onEvent: ({ event }) => {
      events.push(event);
      onEvent(event);
    },
  });
  return { result, events, end: events.at(-1) };
}

function say(agent, content, onEvent) {
  agent.addMessage({ id: randomUUID(), role: "user", content });
  return run(agent, {}, onEvent);
}

const resume = (agent, entry) => run(agent, { resume: [{ interruptId: agent.pendingInterrupts[0].id, ...entry }] });

test("text and tool calls become the client's messages", async () => {
  const agent = threadOf();

  const { result, end } = await say(agent, "sum");

  const [, called, returned, answer] = agent.messages;
  assert.deepEqual(called.toolCalls[0].function, { name: "calculator", arguments: '{"expression":"6*7"}' });
  assert.deepEqual([returned.toolCallId, returned.content], [called.toolCalls[0].id, "42"]);
  assert.deepEqual([answer.content, result], ["The tool said: 42", "The tool said: 42"]);
  assert.equal(end.usage[0].totalTokens, 220);
});

test("a thread is one user's session, and a handoff lasts in it", async () => {
  const anns = threadOf();
  await say(anns, "route");

  assert.equal((await say(anns, "And now?")).result, "Billing here");
  assert.equal((await say(threadOf(keys.bob, anns.threadId), "recall")).result, "user: recall");
});

test("a message that the model begins again is a new one", async () => {
  const agent = threadOf();

  await say(agent, "stumble agui");

  assert.equal(agent.messages.at(-1).content, "Hello, world");
});

test("a structured result takes the place of its streamed draft", async () => {
  const agent = new HttpAgent({ url: url + pathOf("pricer"), headers: bearer(keys.buyer) });

  const { result } = await say(agent, "price");

  assert.deepEqual([JSON.parse(agent.messages.at(-1).content), result], [{ price: 7 }, { price: 7 }]);
});

test("questions and approvals are interrupts", async () => {
  const agent = threadOf();
  await say(agent, "ask");
  assert.equal(agent.pendingInterrupts[0].message, "Which colour?");
  assert.match((await resume(agent, { status: "resolved", payload: { text: "Green" } })).result, /Green/);

  await say(agent, "refund never");
  assert.doesNotMatch((await resume(agent, { status: "cancelled" })).result, /Refunded/);

  await say(agent, "refund mistaken");
  assert.deepEqual(agent.pendingInterrupts[0].metadata.arguments, { order: "mistaken" });
  const payload = { approved: true, editedArgs: { order: "agui" } };
  const { events, result } = await resume(agent, { status: "resolved", payload });
  assert.match(result, /Refunded agui$/);
  assert.deepEqual(
    events.map(({ type }) => type).filter((type) => type.startsWith("TOOL")),
    ["TOOL_CALL_RESULT"],
  );
});

test("a new message is refused while a request is open, and taken along with its answer", async () => {
  const agent = threadOf();
  await say(agent, "ask");
  const reloaded = { threadId: agent.threadId, runId: "next", messages: [{ id: "2", role: "user", content: "Hi" }] };
  assert.equal((await (await post(pathOf("desk"), reloaded)).json()).code, "session_busy");

  agent.addMessage({ id: randomUUID(), role: "user", content: "Never mind" });

  assert.equal((await resume(agent, { status: "cancelled" })).result, "You said: Never mind");
});

test("the stream stays open while somebody else decides", async () => {
  const answer = say(threadOf(), "wire agui");

  await approve((await runWith("wire agui", "waiting")).id, keys.sam);

  assert.equal((await answer).result, "The tool said: Wired agui");
});

test("aborting cancels the run, and a failure is an event", async () => {
  const agent = threadOf();
  await say(agent, "hold agui", ({ type }) => type === "TEXT_MESSAGE_CONTENT" && agent.abortRun());
  await runWith("hold agui", "cancelled");

  const { end } = await say(threadOf(), "fail");
  assert.equal(end.type, "RUN_ERROR");
  assert.match(end.message, /Not today/);
});

test("bad input and strangers are refused before the stream", async () => {
  const hello = { threadId: "thread", runId: "run", messages: [{ id: "1", role: "user", content: "Hi" }] };
  for (const change of [{ threadId: undefined }, { messages: [] }, { messages: [null] }, { resume: [{}] }]) {
    assert.equal((await post(pathOf("desk"), { ...hello, ...change })).status, 400);
  }
  await assertClosedToStrangers(pathOf, hello);

  const anns = threadOf();
  await say(anns, "ask");
  const stolen = [{ interruptId: anns.pendingInterrupts[0].id, status: "cancelled" }];
  assert.equal((await post(pathOf("desk"), { ...hello, resume: stolen }, bearer(keys.bob))).status, 404);
});
