import { expect, it } from "vitest";
import { NODE } from "./graph";
import { routeBetween } from "./route";

const [left, right] = [
  { x: 0, y: 0 },
  { x: 400, y: 0 },
];

it("keeps an arrow and its answer apart, both between the nodes", () => {
  const [there, back] = [routeBetween(left, right).label, routeBetween(right, left).label];

  expect(back.y - there.y).toBeGreaterThan(20);
  expect([there.x, back.x].every((x) => x > NODE.width && x < right.x)).toBe(true);
});

it("goes round the side to a node in the same column", () => {
  expect(routeBetween(left, { x: 10, y: 200 }).label.x).toBeGreaterThan(10 + NODE.width);
});
