// An agent on the official A2A library. It asks which language is wanted, and then greets in it.
import { json } from "node:stream/consumers";
import { AgentCard, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import {
  AgentEvent,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from "@a2a-js/sdk/server";

const executor = {
  async execute({ taskId, contextId, task, userMessage }, bus) {
    const report = (status) =>
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
    bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } })));
    if (task) {
      const artifact = { artifactId: "greeting", parts: [{ text: `Hello in ${userMessage.parts[0].content.value}` }] };
      bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact })));
      report({ state: "TASK_STATE_COMPLETED" });
    } else {
      const message = { messageId: "which", role: "ROLE_AGENT", parts: [{ text: "In which language?" }] };
      report({ state: "TASK_STATE_INPUT_REQUIRED", message });
    }
    bus.finished();
  },
  async cancelTask() {},
};

export function greeter(url) {
  const card = {
    name: "greeter",
    description: "Greets in any language.",
    version: "1",
    supportedInterfaces: [{ url: `${url}/rpc`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: {},
  };
  const rpc = new JsonRpcTransportHandler(
    new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), executor),
  );
  return async (request, response) => {
    const context = new ServerCallContext({ requestedVersion: request.headers["a2a-version"] });
    const answer = request.method === "GET" ? card : await rpc.handle(await json(request), context);
    response.setHeader("Content-Type", "application/json").end(JSON.stringify(answer));
  };
}
