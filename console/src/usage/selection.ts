// Which calls the page is about. The ledger's days and hours are UTC, and so are these.

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export const DIMENSIONS = { day: "Day", hour: "Hour", agent: "Agent", model: "Model", user: "User" };
export type Dimension = keyof typeof DIMENSIONS;

export const RANGES = { "24h": "Last 24 hours", "7d": "Last 7 days", "30d": "Last 30 days", "90d": "Last 90 days" };
const USUAL_RANGE = "7d";

export type Parameter = "range" | "since" | "until" | "agent" | "model" | "user" | "by" | "view";
export type Address = Partial<Record<Parameter, string>>;

/** As the API takes it. `until` is itself not included. */
export interface Filter {
  since: string;
  until?: string;
  agent?: string;
  model?: string;
  user?: string;
}

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function hourOf(time: number): string {
  return `${new Date(time).toISOString().slice(0, 13)}:00:00Z`;
}

function isTime(text: string | undefined): text is string {
  return text !== undefined && /^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text));
}

/** Undefined if the address has times of its own. */
export function rangeOf({ range = USUAL_RANGE, since }: Address): keyof typeof RANGES | undefined {
  if (isTime(since)) return undefined;
  return Object.hasOwn(RANGES, range) ? (range as keyof typeof RANGES) : USUAL_RANGE;
}

export function dimensionOf(address: Address): Dimension {
  if (address.by && Object.hasOwn(DIMENSIONS, address.by)) return address.by as Dimension;
  return rangeOf(address) === "24h" ? "hour" : "day";
}

/** A range begins with a whole hour or day, so that its first bar is not cut short. */
export function filterOf(address: Address, now: number): Filter {
  const { since, until, agent, model, user } = address;
  if (isTime(since)) return { since, until: isTime(until) ? until : undefined, agent, model, user };
  const range = rangeOf(address) ?? USUAL_RANGE;
  const start = range === "24h" ? hourOf(now - 23 * HOUR_MS) : dayOf(now - (Number.parseInt(range, 10) - 1) * DAY_MS);
  return { since: start, agent, model, user };
}

/** The change of address that leaves only one group, and splits that further. */
export function narrowedTo(by: Dimension, group: string): Address {
  if (by === "day") return { range: "", since: group, until: dayOf(Date.parse(group) + DAY_MS), by: "hour" };
  if (by === "hour") return { range: "", since: group, until: hourOf(Date.parse(group) + HOUR_MS), by: "agent" };
  return { [by]: group, by: by === "agent" ? "model" : "agent" };
}
