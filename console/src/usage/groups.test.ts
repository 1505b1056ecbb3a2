import { expect, test } from "vitest";
import { costOf, percent, pointsOf } from "./groups";
import { dimensionOf, filterOf, narrowedTo } from "./selection";

const NOW = Date.parse("2030-03-02T09:30:00Z");

function sum(changes: object, outputTokens = 5) {
  const usage = { inputTokens: 10, cachedTokens: 20, cacheWriteTokens: 30, outputTokens };
  return { calls: 4, failedCalls: 1, unpricedCalls: 0, knownCost: 2, meanMilliseconds: 80, usage, ...changes };
}

test("a range begins with a whole day or hour", () => {
  expect(filterOf({}, NOW).since).toBe("2030-02-24");
  expect(filterOf({ range: "24h" }, NOW).since).toBe("2030-03-01T10:00:00Z");
  expect(dimensionOf({ range: "24h" })).toBe("hour");
});

test("nonsense in the address gives the usual view", () => {
  const address = { range: "constructor", since: "soon", until: "later", by: "toString" };
  expect(filterOf(address, NOW)).toEqual({ since: "2030-02-24" });
  expect(dimensionOf(address)).toBe("day");
});

test("a day narrows to its hours, and an hour to its agents", () => {
  expect(narrowedTo("day", "2030-02-28")).toMatchObject({ since: "2030-02-28", until: "2030-03-01", by: "hour" });
  expect(narrowedTo("hour", "2030-02-28T23:00:00Z")).toMatchObject({ until: "2030-03-01T00:00:00Z", by: "agent" });
});

test("days without calls are in the chart, with nothing measured", () => {
  expect(pointsOf([sum({ day: "2030-03-01" })], "day", { since: "2030-02-28" }, NOW)).toEqual([
    { group: "2030-02-28" },
    { group: "2030-03-01", input: 60, output: 5, cost: 2, success: 0.75, mean: 80 },
    { group: "2030-03-02" },
  ]);
  expect(pointsOf([], "hour", { since: "2030-02-28", until: "2030-03-01" }, NOW)).toHaveLength(24);
});

test("centuries of hours are not filled in", () => {
  expect(pointsOf([sum({ hour: "2030-03-01T08:00:00Z" })], "hour", { since: "1800-01-01" }, NOW)).toHaveLength(1);
});

test("the chart has the twelve agents with the most tokens", () => {
  const sums = Array.from({ length: 20 }, (_, index) => sum({ agent: `agent${index}` }, index));
  const groups = pointsOf(sums, "agent", { since: "2030-01-01" }, NOW).map(({ group }) => group);
  expect([groups.length, groups[0], groups.at(-1)]).toEqual([12, "agent19", "agent8"]);
});

test("a cost that is partly unknown is a lower bound", () => {
  expect([0, 1, 4].map((unpricedCalls) => costOf(sum({ unpricedCalls })))).toEqual(["2.00", "≥ 2.00", "–"]);
});

test("a rare failure is not rounded away", () => {
  expect([1, 0.99999, 0.57, undefined].map(percent)).toEqual(["100%", "99.9%", "57%", "–"]);
});
