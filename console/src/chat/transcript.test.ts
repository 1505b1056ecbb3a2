import { expect, test } from "vitest";
import { activeAgents, EMPTY, fold, nest, shown, withoutOpenMessages } from "./transcript";

const of = (...events) => events.reduce(fold, EMPTY);
const delta = (message, text, path?) => ({ type: "message.delta", agent: path?.at(-1) ?? "desk", message, text, path });
const whole = (message, text, path?) => ({ ...delta(message, text, path), type: "message.completed" });
const called = (call, tool, path?) => ({ type: "tool.called", agent: path?.at(-1) ?? "desk", call, tool, path });
const answered = (call, tool, result, path?) => ({ ...called(call, tool, path), type: "tool.completed", result });
const outline = (blocks) =>
  blocks.map((block) =>
    block.kind === "agent" ? { [block.name]: outline(block.blocks) } : (block.text ?? block.tool),
  );

test("a failed attempt's text is withdrawn", () => {
  const transcript = of(
    delta("a", "Wro"),
    { type: "message.reset", message: "a" },
    delta("b", "Ri"),
    delta("b", "ght"),
  );

  expect(outline(transcript.items)).toEqual(["Right"]);
});

test("a break in the stream drops only the message that was being written", () => {
  expect(outline(withoutOpenMessages(of(whole("a", "Done"), delta("b", "Hal"))).items)).toEqual(["Done"]);
});

test("calls that share an id each keep their result", () => {
  const { items } = of(called("0", "add"), answered("0", "add", "3"), called("0", "add"), answered("0", "add", "7"));

  expect(items.map((item) => item.result)).toEqual(["3", "7"]);
  expect(new Set(items.map((item) => item.key)).size).toBe(2);
});

test("agents that work side by side are each gathered, and all count as active", () => {
  const [left, right] = [
    ["both", "left"],
    ["both", "right"],
  ];
  const transcript = of(
    called("1", "look", left),
    delta("r", "Right", right),
    answered("1", "look", "", left),
    delta("l", "Left", left),
  );

  expect(outline(nest(transcript.items))).toEqual([{ left: ["look", "Left"] }, { right: ["Right"] }]);
  expect(activeAgents(transcript).sort()).toEqual(["both", "left", "right"]);
});

test("the rounds of a loop stay in order", () => {
  const [writer, critic] = [
    ["loop", "writer"],
    ["loop", "critic"],
  ];
  const { items } = of(whole("1", "Draft", writer), whole("2", "No", critic), whole("3", "Better", writer));

  expect(outline(nest(items))).toEqual([{ writer: ["Draft"] }, { critic: ["No"] }, { writer: ["Better"] }]);
});

test("the output is shown once", () => {
  const ending = (output) => ({ type: "run.completed", output });

  expect(shown(of(whole("a", "Hello"), ending("Hello"))).output).toBeUndefined();
  expect(shown(of(whole("a", "Hello", ["steps", "last"]), ending("Hello"))).output).toBe("Hello");
  expect(shown(of(whole("a", '{"n": 1}'), ending({ n: 1 })))).toEqual({ items: [], output: { n: 1 } });
});
