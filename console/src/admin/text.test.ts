import { expect, test } from "vitest";
import { attributesOf, matches, shortened, wordsOf } from "./text";

test("a list may have commas, spaces and repeats", () => {
  expect(wordsOf(" staff,, billing staff ")).toEqual(["staff", "billing"]);
});

test("a search needs all its words, in any order and case", () => {
  expect(matches("KEY post", ["POST", null, "/keys"])).toBe(true);
  expect(matches("key delete", ["POST", "/keys"])).toBe(false);
});

test("an attribute's value may have an equals sign, and must come after one", () => {
  expect(attributesOf("plan = gold\n\nquery=a=b")).toEqual({ plan: "gold", query: "a=b" });
  expect(() => attributesOf("plan: gold")).toThrow('"plan: gold" has no equals sign');
});

test("only a random id is shortened", () => {
  expect(shortened("user:0ce6b6a9-b7a4-4162-af4a-9bc4612557ec")).toBe("user:0ce6b6a9…");
  expect(shortened("GET /api/v1/projects/team-0ce6b6a9/keys")).toBe("GET /api/v1/projects/team-0ce6b6a9/keys");
});
