import { objectOf, textOf, textsOf, type Json, type JsonObject } from "../builder/document/json";

const BLANKS: Partial<Record<string, Json>> = { number: 0, integer: 0, boolean: false, array: [] };

/** Something to fill in: what the schema requires. Any server may have written it, so nothing is taken for granted. */
export function blankArguments(schema: unknown): JsonObject {
  const { properties, required } = objectOf(schema as Json);
  return Object.fromEntries(textsOf(required).map((name) => [name, blankOf(objectOf(objectOf(properties)[name]))]));
}

function blankOf(schema: JsonObject): Json {
  if (schema.default !== undefined) return schema.default;
  if (Array.isArray(schema.enum)) return schema.enum[0] ?? "";
  return schema.type === "object" ? blankArguments(schema) : (BLANKS[textOf(schema.type)] ?? "");
}

/** Each argument in words, by its name. */
export function argumentsOf(schema: unknown): Record<string, string> {
  const { properties, required } = objectOf(schema as Json);
  return Object.fromEntries(
    Object.entries(objectOf(properties)).map(([name, property]) => {
      const { type, description } = objectOf(property);
      const kind = (textOf(type) || "any") + (textsOf(required).includes(name) ? "" : ", optional");
      return [name, [kind, textOf(description)].filter(Boolean).join(": ")];
    }),
  );
}
