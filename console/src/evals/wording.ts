import type { Schemas } from "../api/client";

/** Rounded down, so that a score under a gate's minimum never reads as that minimum. */
export function points(score: number | null | undefined): string {
  return score == null ? "–" : (Math.floor(score * 100 + 1e-9) / 100).toFixed(2);
}

/** The start of any value, for a cell of a table. */
export function excerpt(value: unknown): string {
  return value == null ? "" : (typeof value === "string" ? value : JSON.stringify(value)).slice(0, 300);
}

export function routeText(route: { name: string; server?: string }[]): string {
  return route.map(({ name, server }) => (server ? `${server}.${name}` : name)).join(" → ");
}

export function gateText({ minScore, maxDrop }: Schemas["GateRules"]): string {
  return [minScore === undefined ? [] : `at least ${minScore}`, maxDrop === undefined ? [] : `drop up to ${maxDrop}`]
    .flat()
    .join(", ");
}
