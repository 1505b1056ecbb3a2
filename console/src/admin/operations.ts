// As much of an OpenAPI document as the reference shows.
import { matches } from "./text";

interface Shape {
  $ref?: string;
  type?: string | string[];
  items?: Shape;
  anyOf?: Shape[];
  properties?: Record<string, Shape>;
  required?: string[];
  enum?: unknown[];
}

type Content = Record<string, { schema?: Shape }>;

interface Described {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: { name: string; in: string; description?: string }[];
  requestBody?: { content?: Content };
  responses?: Record<string, { content?: Content }>;
}

export interface ApiDocument {
  paths: Record<string, Record<string, Described>>;
  components?: { schemas?: Record<string, Shape> };
}

export interface Operation extends Described {
  method: string;
  path: string;
}

const METHODS = ["get", "post", "put", "patch", "delete"];

/** The operations that match the search, under their tags in the order of the alphabet. */
export function operationsByTag(document: ApiDocument, search: string | undefined): [string, Operation[]][] {
  const groups = new Map<string, Operation[]>();
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const method of METHODS) {
      const found = methods[method];
      const tag = found?.tags?.[0] ?? "Other";
      if (found && matches(search, [tag, method, path, found.summary, found.description])) {
        groups.set(tag, [...(groups.get(tag) ?? []), { ...found, method: method.toUpperCase(), path }]);
      }
    }
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b));
}

/** A body's fields with their types, or else its media types. */
export function outlineOf(document: ApiDocument, content: Content | undefined): string | undefined {
  const shape = content?.["application/json"]?.schema;
  return shape ? outline(document, shape, []) : content && Object.keys(content).join(", ");
}

/** `within` has the schemas that are being spelt out, of which one may contain itself. */
function outline(document: ApiDocument, shape: Shape, within: string[], indent = ""): string {
  const name = shape.$ref?.split("/").at(-1);
  if (name) {
    const target = document.components?.schemas?.[name];
    return target && !within.includes(name) ? outline(document, target, [...within, name], indent) : name;
  }
  if (shape.anyOf) return shape.anyOf.map((choice) => outline(document, choice, within, indent)).join(" | ");
  if (shape.enum) return shape.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (shape.items) return `[${outline(document, shape.items, within, indent)}]`;
  if (!shape.properties) return [shape.type ?? "any"].flat().join(" | ");
  const fields = Object.entries(shape.properties).map(([field, type]) => {
    const mark = shape.required?.includes(field) ? "" : "?";
    return `${indent}  ${field}${mark}: ${outline(document, type, within, `${indent}  `)}\n`;
  });
  return `{\n${fields.join("")}${indent}}`;
}
