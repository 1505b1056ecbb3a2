import { expect, test } from "vitest";
import { connected, connectionTo, isComplete, secretsOf } from "./connection";

test("an access key replaces a provider's API key, under names that no secret has, and its prices stay", () => {
  const typed = { ACCESS_KEY_ID: "id", SECRET_ACCESS_KEY: " secret\n", SESSION_TOKEN: " " };
  const connection = { ...connectionTo("bedrockAccessKey"), model: "m", typed };
  const file = { providers: { bedrock: { apiKey: "old", baseUrl: "http://old", prices: {} } } };
  const secrets = secretsOf(connection, ["BEDROCK_ACCESS_KEY_ID"]);

  expect(secrets.map(({ value }) => value)).toEqual(["id", "secret"]);
  expect(connected(file, connection, secrets)).toEqual({
    defaultModel: "bedrock/m",
    providers: {
      bedrock: {
        protocol: "bedrock",
        region: "us-east-1",
        accessKey: { id: "${secret:BEDROCK_ACCESS_KEY_ID_2}", secret: "${secret:BEDROCK_SECRET_ACCESS_KEY}" },
        prices: {},
      },
    },
  });
});

test("a cloud needs its region and credentials but no address, and another server needs only that", () => {
  const vertex = { ...connectionTo("vertex"), typed: { SERVICE_ACCOUNT: "{}" } };
  expect([vertex, { ...vertex, region: " " }, connectionTo("vertex")].map(isComplete)).toEqual([true, false, false]);
  const custom = { ...connectionTo("custom"), model: "m" };
  expect([custom, { ...custom, baseUrl: "http://own" }].map(isComplete)).toEqual([false, true]);
});
