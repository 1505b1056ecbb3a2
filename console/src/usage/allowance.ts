import type { Schemas } from "../api/client";

type Budget = Schemas["BudgetState"];

export function shareOf(used: number, limit: number): number {
  return used >= limit ? 1 : used / limit;
}

/** Rounded down to cents, so that a budget that has been drawn on does not read as whole. */
export function leftOf(used: number, limit: number): number {
  const left = Math.max(0, limit - used);
  return left < 0.1 ? left : Math.floor(left * 100 + 1e-9) / 100;
}

/** The shared budgets in their own order, then the users' with the fullest first. */
export function byUrgency(a: Budget, b: Budget): number {
  const rank = ({ user, tokens, cost, usedTokens, usedCost }: Budget) =>
    user ? Math.max(shareOf(usedTokens, tokens ?? Infinity), shareOf(usedCost, cost ?? Infinity)) : 2;
  return rank(b) - rank(a);
}
