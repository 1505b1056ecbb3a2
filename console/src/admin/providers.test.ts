import { expect, test } from "vitest";
import { providersOf } from "./providers";

function stateOf({ provider = {}, isConfigured = true, secrets = [], sums = [] }) {
  const choices = [{ provider: "local", modelName: "small", isConfigured }];
  return providersOf({ declared: { local: provider }, choices, secrets, sums })[0].state.text;
}

test("a provider's state follows the calls of all its models, and of no others", () => {
  const failing = { model: "local/org/small", calls: 2, failedCalls: 2 };
  const working = { model: "local/large", calls: 3, failedCalls: 0 };
  expect(stateOf({ sums: [{ ...failing, model: "localai/small" }] })).toBe("Set up");
  expect(stateOf({ sums: [working] })).toBe("Working");
  expect(stateOf({ sums: [failing] })).toBe("Failing");
  expect(stateOf({ sums: [failing, working] })).toBe("Some calls failed");
});

test("what keeps a provider from being called is told first", () => {
  const provider = { apiKey: "${secret:KEY}", headers: { Team: "of ${secret:TEAM}" } };
  const sums = [{ model: "local/small", calls: 3, failedCalls: 0 }];
  expect(stateOf({ provider, secrets: ["KEY"], sums })).toBe("The secret TEAM is missing");
  expect(stateOf({ isConfigured: false, sums })).toBe("Not set up");
});
