import { expect, it } from "vitest";
import { argumentsOf, blankArguments } from "./arguments";

const schema = {
  required: ["size", "to", "undeclared"],
  properties: {
    size: { enum: ["S", "M"], description: "As on the label" },
    to: { type: "object", required: ["floor"], properties: { floor: { type: "integer", default: 1 } } },
    note: true,
  },
};

it("leaves a blank for each required argument, whatever the schema is like", () => {
  expect(blankArguments(schema)).toEqual({ size: "S", to: { floor: 1 }, undeclared: "" });
  expect(blankArguments({ required: 7, properties: [] })).toEqual({});
});

it("puts the arguments into words", () => {
  expect(argumentsOf(schema)).toEqual({ size: "any: As on the label", to: "object", note: "any, optional" });
});
