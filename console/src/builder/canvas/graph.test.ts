import { expect, it } from "vitest";
import { partsOf } from "../document/parts";
import { arrange, graphOf, NODE, placeBeside } from "./graph";

it("draws one arrow for all links between two parts, and none to what does not exist", () => {
  const file = { entry: "b", agents: { a: {}, b: { handoffs: ["a", "nobody"], mailTo: ["a", "user"] } } };

  expect(graphOf(file, partsOf(file))).toEqual({
    ids: ["agent:b", "agent:a"],
    arrows: [{ source: "agent:b", target: "agent:a", key: "handoffs", label: "handoff, mail" }],
  });
});

it("lays out 200 agents with circles among them so that none covers another", () => {
  const agent = (n: number) => ({ handoffs: [1, 7, 31].map((step) => `a${(n + step) % 200}`), tools: ["calculator"] });
  const file = { agents: Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`a${n}`, agent(n)])) };

  const points = Object.values(arrange(graphOf(file, partsOf(file))).positions);

  const covered = points.filter((one) =>
    points.some(
      (other) => one !== other && Math.abs(one.x - other.x) < NODE.width && Math.abs(one.y - other.y) < NODE.height,
    ),
  );
  expect([points.length, covered]).toEqual([201, []]);
});

it.each([
  ["a tree", (n: number) => [1, 2, 3, 4].map((child) => `a${n * 4 + child}`)],
  ["a star", (n: number) => (n ? [] : Array.from({ length: 199 }, (_, other) => `a${other + 1}`))],
  ["strangers", () => []],
])("fits 200 agents as %s into a shape that a screen can show", (_shape, handoffsOf) => {
  const agents = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`a${n}`, { handoffs: handoffsOf(n) }]));

  const points = Object.values(arrange(graphOf({ agents }, partsOf({ agents }))).positions);

  expect(points).toHaveLength(200);
  expect(Math.max(...points.flatMap(({ x, y }) => [x, y]))).toBeLessThan(6000);
});

it("puts a workflow's steps in their order", () => {
  const file = { agents: { flow: { steps: ["one", "two", "three"] }, one: {}, two: {}, three: {} } };

  const { positions } = arrange(graphOf(file, partsOf(file)));

  const heights = ["one", "two", "three"].map((name) => positions[`agent:${name}`].y);
  expect(heights).toEqual(heights.toSorted((one, other) => one - other));
});

it("leads an arrow past the node that stands in its way", () => {
  const file = { agents: { a: { handoffs: ["b", "c"] }, b: { handoffs: ["c"] }, c: {} } };

  const { positions, lanes } = arrange(graphOf(file, partsOf(file)));

  const [lane] = lanes["agent:a to agent:c"];
  expect(lane.x).toBe(positions["agent:b"].x);
  expect(Math.abs(lane.y - positions["agent:b"].y)).toBeGreaterThan(NODE.height / 2);
});

it("puts a new part below those that have been placed", () => {
  const { placed, added } = placeBeside(["added", "placed"], { placed: { x: 5, y: 40 } });

  expect(placed).toEqual({ x: 5, y: 40 });
  expect(added.y).toBeGreaterThan(40 + NODE.height);
});
