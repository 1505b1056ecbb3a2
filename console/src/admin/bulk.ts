import type { Schemas } from "../api/client";
import { plural } from "../ui/format";

export type BulkAction = "cancel" | "retry";

export interface Outcome {
  action: BulkAction;
  runs: number;
  skipped: number;
  reason?: string;
}

/** One call takes on only so many tasks. The outcome so far is told after each, since the next may fail. */
export async function actOnAll(
  action: BulkAction,
  call: (cursor: string | undefined) => Promise<Schemas["BulkResult"]>,
  onProgress: (outcome: Outcome) => void,
) {
  let outcome: Outcome = { action, runs: 0, skipped: 0 };
  let cursor: string | undefined;
  do {
    const { runs, skipped, reason, next } = await call(cursor);
    outcome = {
      action,
      runs: outcome.runs + runs,
      skipped: outcome.skipped + skipped,
      reason: reason ?? outcome.reason,
    };
    onProgress(outcome);
    cursor = next ?? undefined;
  } while (cursor);
}

export function reportOf({ action, runs, skipped, reason }: Outcome): string {
  if (runs + skipped === 0) return "No task matched.";
  const done = `${action === "cancel" ? "Cancelled" : "Retried"} ${plural(runs, "task")}.`;
  return skipped > 0 ? `${done} Skipped ${plural(skipped, "task")}. ${reason ?? ""}` : done;
}
