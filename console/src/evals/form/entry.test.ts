import { expect, test } from "vitest";
import { withCase } from "../suite";
import { applied, entryOf, listIn, type Entry } from "./entry";
import { CASE_FIELDS, GATE_FIELDS } from "./specs";

function typedOver(original: object, texts: Record<string, string>, isJson = false): Entry {
  const typed = Object.entries(texts).map(([key, text]) => [key, { text, isJson }]);
  return { ...entryOf(original), typed: Object.fromEntries(typed) };
}

test("what is not typed over stays, in a case and in its turns", () => {
  const turn = { input: "Hi", unknown: 1 };
  const entry = typedOver(
    { expected: "7", name: "Old", later: true, turns: [turn, { input: { a: 1 } }] },
    { name: "" },
  );
  const [, second] = listIn(entry, { key: "turns", label: "", kind: "list" });

  const edited = applied({ ...entry, lists: { turns: [typedOver(turn, { input: "[1]" }), second] } }, CASE_FIELDS);

  expect(edited).toEqual({ expected: "7", later: true, turns: [{ input: "[1]", unknown: 1 }, { input: { a: 1 } }] });
});

test("JSON is read only where it is asked for", () => {
  expect(applied(typedOver({}, { expected: '["a"]' }, true), CASE_FIELDS)).toEqual({ expected: ["a"] });
  expect(() => applied(typedOver({}, { context: "{" }), CASE_FIELDS)).toThrow(/^Context: This is not JSON/);
});

test("a gate goes with its last rule, and a rule of 0 is a rule", () => {
  const suite = { gate: { minScore: 0.9 } };

  expect(applied(typedOver(suite, { "gate.minScore": "" }), GATE_FIELDS)).toEqual({});
  expect(applied(typedOver(suite, { "gate.maxDrop": "0" }), GATE_FIELDS)).toEqual({
    gate: { minScore: 0.9, maxDrop: 0 },
  });
});

test("an edit goes on top of somebody else's, unless both changed the same", () => {
  const entry = typedOver({}, { "gate.minScore": "1" });
  const [one, two] = [{ input: "one" }, { input: "two" }];

  expect(applied(entry, GATE_FIELDS, { agent: "desk" })).toEqual({ agent: "desk", gate: { minScore: 1 } });
  expect(() => applied(entry, GATE_FIELDS, { gate: { minScore: 0.5 } })).toThrow(/Somebody else/);
  expect(withCase({ cases: [two, one] }, 0, one)).toEqual({ cases: [two] });
  expect(() => withCase({ cases: [two] }, 0, one)).toThrow(/Somebody else/);
});
