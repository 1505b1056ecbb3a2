import { expect, test } from "vitest";
import { pointsOf } from "./points";

test("thumbs join the scores, and a change of the suite is marked across a revision without a run", () => {
  const history = [
    { revision: 6, run: { version: 2 } },
    { revision: 5, run: { version: 2 } },
    { revision: 3, run: { version: 1 } },
  ];
  const ratings = [5, 4, 1].map((revision) => ({ revision, up: revision, down: 0 }));

  expect(
    pointsOf(history, ratings, false).map(({ revision, thumbs, newVersion }) => [revision, thumbs?.up, newVersion]),
  ).toEqual([
    [3, undefined, undefined],
    [4, 4, undefined],
    [5, 5, 2],
    [6, undefined, undefined],
  ]);
  expect(pointsOf(history, ratings, true)[0].revision).toBe(1);
});
