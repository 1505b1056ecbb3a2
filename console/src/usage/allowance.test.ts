import { expect, test } from "vitest";
import { byUrgency, leftOf } from "./allowance";

test("what is left is never rounded up, or below nothing", () => {
  expect([leftOf(0.004, 2), leftOf(0, 0.29), leftOf(240, 9000), leftOf(3, 2)]).toEqual([1.99, 0.29, 8760, 0]);
});

test("users who are nearest to their limit follow the shared budgets", () => {
  const ann = { user: "ann", tokens: 100, usedTokens: 10, usedCost: 5 };
  const bob = { user: "bob", cost: 1, usedTokens: 5, usedCost: 0.9 };
  const shared = { cost: 100, usedTokens: 15, usedCost: 5.9 };
  expect([ann, bob, shared].toSorted(byUrgency)).toEqual([shared, bob, ann]);
});
