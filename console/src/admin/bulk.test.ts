import { expect, test } from "vitest";
import { actOnAll, reportOf } from "./bulk";

test("goes on until no tasks are left, and adds up what it did", async () => {
  const answers = {
    first: { runs: 1000, skipped: 1, reason: "Its agent is gone.", next: "second" },
    second: { runs: 5, skipped: 0 },
  };
  const reports: string[] = [];
  await actOnAll(
    "retry",
    async (cursor = "first") => answers[cursor],
    (outcome) => reports.push(reportOf(outcome)),
  );
  expect(reports).toEqual([
    "Retried 1,000 tasks. Skipped 1 task. Its agent is gone.",
    "Retried 1,005 tasks. Skipped 1 task. Its agent is gone.",
  ]);
});
