import type { Schemas } from "../api/client";

// The console is in English, so its numbers are too.
const whole = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const day = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

export function count(number: number): string {
  return (number < 10_000 ? whole : compact).format(number);
}

export function plural(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** In the currency of the project's prices, which has no name. A dash for a cost that is not known. */
export function money(cost: number | null | undefined): string {
  if (cost == null) return "–";
  // One call often costs less than a cent.
  const isSmall = cost > 0 && cost < 0.1;
  return cost.toLocaleString(
    "en",
    isSmall ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  );
}

export function totalTokens(usage: Schemas["Usage"]): number {
  return usage.inputTokens + usage.cachedTokens + usage.cacheWriteTokens + usage.outputTokens;
}

export function duration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

/** Also for times to come: "in 3h". */
export function ago(instant: string, now: number): string {
  const minutes = (Date.parse(instant) - now) / 60_000;
  const distance = Math.abs(minutes);
  if (distance < 1) return "just now";
  if (distance < 60) return relative.format(Math.trunc(minutes), "minute");
  if (distance < 24 * 60) return relative.format(Math.trunc(minutes / 60), "hour");
  if (distance < 8 * 24 * 60) return relative.format(Math.round(minutes / 24 / 60), "day");
  return day.format(new Date(instant));
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, 2);
}
