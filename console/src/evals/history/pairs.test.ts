import { expect, test } from "vitest";
import { pairsOf } from "./pairs";

const results = (...cases: [name: string | null, input: unknown, score: number | null][]) =>
  cases.map(([name, input, score], index) => ({ number: index + 1, name, input, score, passed: score >= 0.7 }));

test("cases are matched by name, else by input, and the worse come first", () => {
  const before = results(
    [null, "a", 1],
    ["refund", "old words", 0.9],
    [null, { b: 1 }, 0],
    [null, "gone", 1],
    [null, "a", 1],
  );
  const after = results(
    ["named since", { b: 1 }, 1],
    [null, "a", 1],
    ["refund", "new words", 0.8],
    [null, "a", null],
    [null, "new", 0],
  );

  expect(pairsOf(before, after).map((pair) => [pair.change, pair.before?.number, pair.after?.number])).toEqual([
    ["worse", 5, 4],
    ["worse", 2, 3],
    ["better", 3, 1],
    ["added", undefined, 5],
    ["removed", 4, undefined],
    ["same", 1, 2],
  ]);
});
