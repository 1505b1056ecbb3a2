import { expect, test } from "vitest";
import { operationsByTag, outlineOf } from "./operations";

const span = { $ref: "#/components/schemas/Span" };
const document = {
  paths: {
    "/runs": { parameters: [], post: { tags: ["Runs"], summary: "Start one" }, get: { tags: ["Runs"] } },
    "/keys": { post: { tags: ["Keys"] } },
  },
  components: {
    schemas: { Span: { required: ["id"], properties: { id: { type: "string" }, children: { items: span } } } },
  },
};

test("operations are grouped by tag, and found by method and summary", () => {
  const listed = (search?: string) =>
    operationsByTag(document, search).map(([tag, all]) => `${tag}: ${all.map(({ method }) => method)}`);
  expect(listed()).toEqual(["Keys: POST", "Runs: GET,POST"]);
  expect(listed("post start")).toEqual(["Runs: POST"]);
});

test("a schema that contains itself is spelt out once", () => {
  expect(outlineOf(document, { "application/json": { schema: span } })).toBe("{\n  id: string\n  children?: [Span]\n}");
  expect(outlineOf(document, { "text/csv": {} })).toBe("text/csv");
});
