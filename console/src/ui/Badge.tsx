import { Ban, Check, Clock, Hand, LoaderCircle, SkipForward, X, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./Notice";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

const STATUSES: Record<string, [Tone, LucideIcon]> = {
  running: ["accent", LoaderCircle],
  waiting: ["warning", Hand],
  completed: ["good", Check],
  failed: ["bad", X],
  rejected: ["bad", Ban],
  cancelled: ["plain", Ban],
  skipped: ["plain", SkipForward],
};

/** The status of a run or a step. */
export function StatusBadge({ status }: { status: string }) {
  const [tone, Icon] = STATUSES[status] ?? ["plain", Clock];
  return (
    <Badge tone={tone}>
      <Icon aria-hidden className={status === "running" ? "spinning" : undefined} />
      {status}
    </Badge>
  );
}
