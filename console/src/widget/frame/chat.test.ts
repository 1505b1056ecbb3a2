import { expect, test, vi } from "vitest";
import { ApiError } from "../../api/problem";
import { Chat, type Conversation } from "./chat";

/** A chat whose calls get these answers, in turn. */
function chatWith(...answers: (Conversation | Response | ApiError)[]) {
  const calls: string[] = [];
  const chat = new Chat({
    isKnown: () => true,
    call: async (method, path) => {
      calls.push(`${method} ${path}`.trim());
      const answer = answers.shift();
      if (answer instanceof ApiError) throw answer;
      return answer instanceof Response ? answer : Response.json(answer);
    },
  });
  const streamed: string[] = [];
  chat.subscribe(() => streamed.push(chat.current().streamed));
  return { chat, calls, streamed };
}

function stream(...texts: [string, boolean][]) {
  return new Response(
    texts.map(([text, replaces]) => `event: text\ndata: ${JSON.stringify({ text, replaces })}\n\n`).join(""),
  );
}

const question = { fromVisitor: true, text: "Hello" };
const answered: Conversation = {
  messages: [question, { fromVisitor: false, text: "Good day" }],
  state: "idle",
  ratable: true,
};

test("an answer whose stream ends early is followed until it is whole", async () => {
  const { chat, calls, streamed } = chatWith(
    stream(["Bad", false], [" start", false], ["Good", true]),
    { messages: [question], state: "working", ratable: false },
    stream(),
    answered,
  );

  expect(await chat.say("Hello")).toBe(true);

  await vi.waitFor(() => expect(chat.current()).toEqual({ conversation: answered, streamed: "" }));
  expect(streamed.filter(Boolean)).toEqual(["Bad", "Bad start", "Good"]);
  expect(calls).toEqual(["POST /messages", "GET", "GET /events", "GET"]);
});

test("a refused message leaves the conversation as it was", async () => {
  const problem = new ApiError(429, "rate_limited", "Too many");
  const { chat } = chatWith(answered, problem);
  await chat.load();

  expect(await chat.say("Again")).toBe(false);

  expect(chat.current()).toEqual({ conversation: answered, streamed: "", problem });
});

test("an outage is outlasted, and a revoked key is not asked again", async () => {
  const outage = chatWith(new ApiError(503, "unavailable", "Down"), answered);
  const revoked = chatWith(new ApiError(401, "invalid_key", "Revoked"));

  await Promise.all([outage.chat.load(), revoked.chat.load()]);

  expect(outage.chat.current()).toEqual({ conversation: answered, streamed: "" });
  expect(revoked.calls).toEqual(["GET"]);
});
