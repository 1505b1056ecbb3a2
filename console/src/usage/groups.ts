import type { Schemas } from "../api/client";
import { money, totalTokens } from "../ui/format";
import { DAY_MS, dayOf, HOUR_MS, hourOf, type Dimension, type Filter } from "./selection";

type Summary = Schemas["UsageSummary"];

/** More than 90 days of hours. */
const MOST_SLOTS = 2200;
const MOST_BARS = 12;

const dayFormat = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

/** A place in the charts. A measure is missing where there was no call to measure. */
export interface Point {
  group: string;
  input?: number;
  output?: number;
  cost?: number;
  success?: number;
  mean?: number;
  longest?: number;
}

export function isOverTime(by: Dimension): by is "day" | "hour" {
  return by === "day" || by === "hour";
}

export function inputOf(usage: Schemas["Usage"]): number {
  return usage.inputTokens + usage.cachedTokens + usage.cacheWriteTokens;
}

export function successOf({ calls, failedCalls }: Summary): number | undefined {
  return calls > 0 ? (calls - failedCalls) / calls : undefined;
}

/** Rounded down, so that one failure in thousands does not read as none. */
export function percent(share: number | undefined): string {
  return share === undefined ? "–" : `${Math.floor(share * 1000 + 1e-9) / 10}%`;
}

/** Calls without a price make the cost a lower bound, or unknown. */
export function costOf({ calls, unpricedCalls, knownCost }: Summary): string {
  if (unpricedCalls === 0) return money(knownCost);
  return unpricedCalls === calls ? "–" : `≥ ${money(knownCost)}`;
}

export function timeLabel(by: "day" | "hour", group: string): string {
  return dayFormat.format(new Date(group)) + (by === "hour" ? `, ${group.slice(11, 16)}` : "");
}

/** The newest first, or the one with the most tokens. */
export function ranked(sums: Summary[], by: Dimension): Summary[] {
  return isOverTime(by) ? sums.toReversed() : sums.toSorted((a, b) => totalTokens(b.usage) - totalTokens(a.usage));
}

/** Every day or hour of the filter, with or without calls; or the largest groups. */
export function pointsOf(sums: Summary[], by: Dimension, filter: Filter, now: number): Point[] {
  const pointOf = (sum: Summary): Point => ({
    group: sum[by] ?? "",
    input: inputOf(sum.usage),
    output: sum.usage.outputTokens,
    cost: sum.unpricedCalls < sum.calls ? sum.knownCost : undefined,
    success: successOf(sum),
    mean: sum.meanMilliseconds ?? undefined,
    longest: sum.longestMilliseconds ?? undefined,
  });
  if (!isOverTime(by)) return ranked(sums, by).slice(0, MOST_BARS).map(pointOf);

  const [step, nameOf] = by === "day" ? [DAY_MS, dayOf] : [HOUR_MS, hourOf];
  const start = Date.parse(nameOf(Date.parse(filter.since)));
  const slots = Math.ceil(((filter.until ? Date.parse(filter.until) : now + 1) - start) / step);
  if (slots > MOST_SLOTS) return sums.map(pointOf);
  const found = new Map(sums.map((sum) => [sum[by], pointOf(sum)]));
  return Array.from({ length: slots }, (_, index) => nameOf(start + index * step)).map(
    (group) => found.get(group) ?? { group },
  );
}
