import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { approve, assertClosedToStrangers, bearer, keys, post, project, release, runWith, url } from "./rookery.js";

const pathOf = (agent) => `/a2a/${project}/${agent}`;
const VERSION = { "A2A-Version": "1.0" };

function clientOf(key) {
  const fetchImpl = (address, init) => fetch(address, { ...init, headers: { ...init.headers, ...bearer(key) } });
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  return factory.createFromUrl(`${url}${pathOf("desk")}/`);
}

const client = await clientOf(keys.ann);
const messageOf = (part, fields, configuration) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", parts: [part], ...fields },
    configuration,
  });
const say = (text, fields, configuration) => client.sendMessage(messageOf({ text }, fields, configuration));
const answerOf = (task) => task.artifacts[0].parts[0].content.value;

test("the card describes the agent", async () => {
  const card = await client.getAgentCard();

  assert.deepEqual([card.name, card.description, card.skills[0].examples], ["desk", "The front desk", ["sum"]]);
  assert.equal(card.securitySchemes.bearer.scheme.value.scheme, "Bearer");
});

test("a task is a run, its context a session, and a repeated message the same task", async () => {
  const messageId = randomUUID();
  const first = await say("Hi", { messageId });
  const second = await say("recall", { contextId: first.contextId });

  assert.equal(first.status.state, TaskState.TASK_STATE_COMPLETED);
  assert.equal(answerOf(second), "user: Hi | assistant: You said: Hi | user: recall");
  assert.equal((await say("Hi", { messageId })).id, first.id);
  assert.deepEqual(await client.getTask({ id: first.id }), first);
});

test("a stream builds up the answer", async () => {
  const seen = [];
  for await (const { payload } of client.sendMessageStream(messageOf({ text: "hold a2a" }))) {
    seen.push(payload);
    if (seen.length === 2) await release("a2a");
  }

  const [task, growth] = seen;
  const [whole, end] = seen.slice(-2).map(({ value }) => value);
  assert.equal(task.$case, "task");
  assert.equal(growth.value.artifact.parts[0].content.value, "Hello");
  assert.deepEqual(
    [whole.artifact.parts[0].content.value, whole.append, whole.lastChunk],
    ["Hello, world", false, true],
  );
  assert.equal(end.status.state, TaskState.TASK_STATE_COMPLETED);
});

test("a task goes on without its client, and can be followed and cancelled", async () => {
  const { id } = await say("hold for ever", {}, { returnImmediately: true });
  const updates = client.resubscribeTask({ id });
  assert.equal((await updates.next()).value.payload.value.status.state, TaskState.TASK_STATE_WORKING);

  assert.equal((await client.cancelTask({ id })).status.state, TaskState.TASK_STATE_CANCELED);

  let last;
  for await (const { payload } of updates) last = payload;
  assert.equal(last.value.status.state, TaskState.TASK_STATE_CANCELED);
});

test("words answer a question, and only data approves a call", async () => {
  const asked = await say("ask");
  assert.equal(asked.status.state, TaskState.TASK_STATE_INPUT_REQUIRED);
  assert.equal(asked.status.message.parts[0].content.value, "Which colour?");
  assert.match(answerOf(await say("Green", { taskId: asked.id })), /Green/);

  const { id: taskId, status } = await say("refund a2a");
  const [{ request }] = status.message.parts[1].content.value.waitingFor;
  await assert.rejects(say("yes", { taskId }), /Send a data part/);
  const done = await client.sendMessage(messageOf({ data: { request, approve: true } }, { taskId }));
  assert.equal(answerOf(done), "The tool said: Refunded a2a");

  const wired = await say("wire a2a");
  assert.equal(wired.status.state, TaskState.TASK_STATE_AUTH_REQUIRED);
  await approve(wired.id, keys.sam);
  await runWith("wire a2a", "completed");
});

test("a repeated answer answers no later question, and a waiting context takes no new task", async () => {
  const { id: taskId, contextId } = await say("ask twice");
  const green = { taskId, messageId: randomUUID() };
  await say("Green", green);

  assert.equal((await say("Green", green)).status.message.parts[0].content.value, "Which size?");
  await assert.rejects(say("Hi", { contextId }), /must be answered or cancelled first/);
});

test("errors are the protocol's, and nobody reaches another's task", async () => {
  const failed = await say("fail");
  assert.equal(failed.status.state, TaskState.TASK_STATE_FAILED);
  const { id } = await say("ask");
  const call = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
  const message = (fields) => ({ message: { messageId: "m", role: "ROLE_USER", parts: [{ text: "Hi" }], ...fields } });
  const codeOf = async (body, key = keys.ann, version = VERSION) =>
    (await (await post(pathOf("desk"), body, { ...version, ...bearer(key) })).json()).error?.code;

  for (const [body, code] of [
    ["{", -32700],
    ["[]", -32600],
    [{ id: 1, method: "GetTask" }, -32600],
    [call("message/send", {}), -32601],
    [call("SendMessage", {}), -32602],
    [call("SendMessage", message({ parts: [null] })), -32602],
    [call("SendStreamingMessage", message({ contextId: randomUUID() })), -32602],
    [call("GetTask", { id: "nothing" }), -32001],
    [call("CancelTask", { id: failed.id }), -32002],
    [call("GetTaskPushNotificationConfig", {}), -32003],
    [call("SendMessage", message({ taskId: failed.id })), -32004],
    [call("SendMessage", message({ parts: [{ url: "https://example.com/a.pdf" }] })), -32005],
  ]) {
    assert.equal(await codeOf(body), code, JSON.stringify(body));
  }
  assert.equal(await codeOf(call("GetTask", { id }), keys.ann, {}), -32009);
  for (const method of ["GetTask", "CancelTask", "SubscribeToTask", "SendMessage"]) {
    assert.equal(await codeOf(call(method, { id, ...message({ taskId: id }) }), keys.bob), -32001);
  }
  await assertClosedToStrangers(pathOf, call("GetTask", { id }), VERSION);
  await assert.rejects(clientOf(keys.outsider), /404/);
});
