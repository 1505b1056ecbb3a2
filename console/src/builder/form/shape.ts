// Edits of an agent's inputSchema or outputSchema. Keywords that the schema builder has no control for are kept.
import { objectOf, textsOf, unlessEmpty, withKeyRenamed, without, withValue, type JsonObject } from "../document/json";

export const SHAPE_TYPES = new Map([
  ["string", "Text"],
  ["number", "Number"],
  ["integer", "Whole number"],
  ["boolean", "Yes or no"],
  ["array", "List"],
  ["object", "Object"],
]);

export function withType(shape: JsonObject, type: string): JsonObject {
  const common = without(shape, ["properties", "required", "additionalProperties", "items", "enum"]);
  if (type === "array") return { ...common, type, items: { type: "string" } };
  return type === "object" ? { ...common, type, properties: {} } : { ...common, type };
}

export function withRequired(shape: JsonObject, name: string, isRequired: boolean): JsonObject {
  const others = textsOf(shape.required).filter((other) => other !== name);
  return withValue(shape, ["required"], unlessEmpty(isRequired ? [...others, name] : others));
}

export function withProperty(shape: JsonObject, name: string): JsonObject {
  return withRequired(withValue(shape, ["properties", name], { type: "string" }), name, true);
}

export function withoutProperty(shape: JsonObject, name: string): JsonObject {
  return withRequired(withValue(shape, ["properties", name], undefined), name, false);
}

export function withPropertyRenamed(shape: JsonObject, from: string, to: string): JsonObject {
  const required = textsOf(shape.required).map((name) => (name === from ? to : name));
  const properties = withKeyRenamed(objectOf(shape.properties), from, to);
  return withValue({ ...shape, properties }, ["required"], unlessEmpty(required));
}
