import type { Schemas } from "../../api/client";

type Result = Schemas["CaseResult"];

const CHANGES = ["worse", "better", "added", "removed", "same"] as const;

export interface Pair {
  key: string;
  before?: Result;
  after?: Result;
  /** The later of the two that there is. */
  latest: Result;
  change: (typeof CHANGES)[number];
  gain: number;
}

/** Matches cases by name, else by input. The worse ones come first, and among them the largest loss. */
export function pairsOf(before: Result[], after: Result[]): Pair[] {
  const partners = new Map<Result, Result>();
  const unmatched = new Set(before);
  const matchBy = (keyOf: (result: Result) => string | null) => {
    const waiting = new Map<string | null, Result[]>();
    // Reversed, so that cases with one key are taken off the end in their order.
    for (const result of [...unmatched].reverse()) {
      const key = keyOf(result);
      if (!waiting.get(key)?.push(result)) waiting.set(key, [result]);
    }
    waiting.delete(null);
    for (const result of after.filter((each) => !partners.has(each))) {
      const partner = waiting.get(keyOf(result))?.pop();
      if (!partner) continue;
      partners.set(result, partner);
      unmatched.delete(partner);
    }
  };
  matchBy(({ name }) => name);
  matchBy(({ input }) => JSON.stringify(input));
  return [
    ...after.map((result) => pairOf(partners.get(result), result)),
    ...[...unmatched].map(
      (gone): Pair => ({ key: `gone ${gone.number}`, before: gone, latest: gone, change: "removed", gain: 0 }),
    ),
  ].sort((one, other) => CHANGES.indexOf(one.change) - CHANGES.indexOf(other.change) || one.gain - other.gain);
}

function pairOf(before: Result | undefined, after: Result): Pair {
  const pair = { key: String(after.number), before, after, latest: after };
  if (!before) return { ...pair, change: "added", gain: 0 };
  const gain = (after.score ?? 0) - (before.score ?? 0);
  const direction = Number(after.passed) - Number(before.passed) || gain;
  return { ...pair, gain, change: direction < 0 ? "worse" : direction > 0 ? "better" : "same" };
}
