import type { Schemas } from "../api/client";

export type Span = Schemas["Span"];

export interface SpanRow {
  span: Span;
  depth: number;
}

export function keyOf(span: Span): string {
  return `${span.run}.${span.id}`;
}

/** The spans from top to bottom, without those below a folded one. */
export function rowsOf(root: Span, folded: ReadonlySet<string> = new Set()): SpanRow[] {
  const rows: SpanRow[] = [];
  const visit = (span: Span, depth: number) => {
    rows.push({ span, depth });
    if (!folded.has(keyOf(span))) span.children.forEach((child) => visit(child, depth + 1));
  };
  visit(root, 0);
  return rows;
}

/** When a span began and ended, in milliseconds. One that goes on reaches to `now`. */
export function timesOf({ startedAt, endedAt }: Span, now: number): [number, number] | undefined {
  return startedAt
    ? [Date.parse(startedAt), endedAt ? Date.parse(endedAt) : Math.max(now, Date.parse(startedAt))]
    : undefined;
}

/** The time that a waterfall covers. Runs that mail began can outlast the root, and reused steps are older than it. */
export function extentOf(root: Span, now: number): { start: number; length: number } {
  const times = rowsOf(root).flatMap(({ span }) => (span.reused ? [] : (timesOf(span, now) ?? [])));
  const start = times.reduce((least, time) => Math.min(least, time), times[0] ?? now);
  return { start, length: times.reduce((most, time) => Math.max(most, time - start), 1) };
}
