import { expect, it } from "vitest";
import { fromYaml, locate, toYaml } from "./yaml";

it("reads values as Rookery does", () => {
  expect(fromYaml("a: &a {n: 12, f: 0.5, zip: 01234, hex: 0x1F, big: .inf, word: no}\nb: {<<: *a, n: 1}")).toEqual({
    file: {
      a: { n: 12, f: 0.5, zip: "01234", hex: "0x1F", big: ".inf", word: "no" },
      b: { n: 1, f: 0.5, zip: "01234", hex: "0x1F", big: ".inf", word: "no" },
    },
  });
});

it("reads back what it writes", () => {
  const file = { agents: { a: null, b: { tools: ["${var:X}", "a, b", "12"], instruction: "{user.id}\n  two\n" } } };

  expect(fromYaml(toYaml(file))).toEqual({ file });
});

it.each(["a: [", "a: 1\na: 2", "a: !include b", "a: &x {b: *x}", "a: *b", "- a", ""])("refuses %j", (text) => {
  expect(fromYaml(text)).toHaveProperty("problem.message");
});

it("finds a fault's place, or the nearest that exists", () => {
  const text = "prices:\n  x/gpt-4.1: {input: -1}\nagents:\n  a:\n    tools: [one, two]\n";

  const places = locate(text, ["agents.a.tools[1]", "prices.x/gpt-4.1.input", "agents.a.model", ""]);

  expect(places.map(({ from, to }) => text.slice(from, to))).toEqual(["two", "input", "a", ""]);
});
