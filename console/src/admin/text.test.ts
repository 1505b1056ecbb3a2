import { expect, test } from "vitest";
import { attributesOf, matches, wordsOf } from "./text";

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
