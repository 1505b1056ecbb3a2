import { expect, it } from "vitest";
import type { JsonObject } from "./json";
import { merge } from "./merge";

function mergeAgents(base: JsonObject, mine: JsonObject, theirs: JsonObject, choices = {}) {
  const versions = { base: { agents: base }, mine: { agents: mine }, theirs: { agents: theirs } };
  const { file, conflicts } = merge(versions, new Map(Object.entries(choices)));
  return { agents: file.agents, paths: conflicts.map(({ path }) => path) };
}

it("keeps both sides' changes to different fields of one agent", () => {
  expect(mergeAgents({ a: null }, { a: { model: "demo" } }, { a: { description: "A" }, b: {} })).toEqual({
    agents: { a: { model: "demo", description: "A" }, b: {} },
    paths: [],
  });
});

it("merges connections as sets", () => {
  const { agents, paths } = mergeAgents({ a: { handoffs: ["x"] } }, { a: {} }, { a: { handoffs: ["x", "y"] } });

  expect([agents, paths]).toEqual([{ a: { handoffs: ["y"] } }, []]);
});

it.each(["steps", "roles"])("leaves %s that both changed to the person", (key) => {
  const { paths } = mergeAgents({ a: { [key]: ["x", "y"] } }, { a: { [key]: ["x"] } }, { a: { [key]: ["y"] } });

  expect(paths).toEqual([`agents.a.${key}`]);
});

it("takes the chosen side of each conflict", () => {
  const { agents, paths } = mergeAgents(
    { a: { model: "0" }, b: { model: "0" } },
    { a: { model: "1" }, b: { model: "1" }, c: { model: "1" } },
    { a: { model: "2" }, c: { description: "2" } },
    { "agents.a.model": "mine", "agents.b": "theirs", "agents.c": "theirs" },
  );

  expect(paths).toEqual(["agents.a.model", "agents.b", "agents.c"]);
  expect(agents).toEqual({ a: { model: "1" }, c: { description: "2" } });
});

it("keeps a renamed first agent first, since it is the entry", () => {
  const { agents } = mergeAgents({ a: {}, b: {} }, { z: {}, b: {} }, { a: {}, b: {}, c: {} });

  expect(Object.keys(agents)).toEqual(["z", "b", "c"]);
});
