import { expect, it } from "vitest";
import { withValue, type JsonObject } from "./json";
import { rewrite } from "./rewrite";
import { removePart, renamePart, withFile, withText, type Work } from "./work";

const TEXT = `# The team
agents:
  desk:
    model: demo # for now
    handoffs:
      - billing # money
      - returns # parcels

  # Ask before changing this one.
  billing:
    instruction: |
      Be exact.
  returns: # to do
`;

const typed = (text: string) => withText({ file: {}, positions: {}, looseTools: [] }, text);
const edited = (work: Work, path: string[], value: JsonObject[string] | undefined) =>
  withFile(work, withValue(work.file, path, value)).text;

it("changes a value and nothing else", () => {
  expect(edited(typed(TEXT), ["agents", "desk", "model"], "local/small")).toBe(TEXT.replace("demo", "local/small"));
});

it("keeps the comments of a renamed agent and of the references to it", () => {
  const { text } = renamePart(typed(TEXT), { kind: "agent", name: "billing" }, "accounts");

  expect(text).toBe(TEXT.replaceAll("billing", "accounts"));
});

it("drops only the comments of what is deleted", () => {
  const { text } = removePart(typed(TEXT), { kind: "agent", name: "billing" });

  expect(text?.match(/#.*/g)).toEqual(["# The team", "# for now", "# parcels", "# to do"]);
});

it("keeps the comment of an agent that gets its first field", () => {
  expect(edited(typed(TEXT), ["agents", "returns", "model"], "demo")).toMatch(/returns:\s+# to do\n {4}model: demo\n$/);
});

it("writes out an alias only where it no longer holds", () => {
  const work = typed("a: &shared {n: 1} # first\nb: *shared\nc: {<<: *shared, m: 2}\nd: 1\n");

  expect(edited(work, ["d"], 2)).toBe("a: &shared {n: 1} # first\nb: *shared\nc: {<<: *shared, m: 2}\nd: 2\n");
  expect(edited(work, ["a", "n"], 5)).toBe("a: &shared {n: 5} # first\nb:\n  n: 1\nc: {n: 1, m: 2}\nd: 1\n");
  expect(edited(work, ["a"], undefined)).toBe("b:\n  n: 1\nc: {n: 1, m: 2}\nd: 1\n");
});

it("leaves a text that already holds the file as it was typed", () => {
  expect(rewrite("a:     [ 1 ]", { a: [1] })).toBe("a:     [ 1 ]");
});

it("lets no other edit replace a text that cannot be read", () => {
  const work = withText(typed(TEXT), "agents: [");

  expect(withFile(work, {})).toBe(work);
  expect(work).toMatchObject({ text: TEXT, unreadable: { text: "agents: [" } });
});
