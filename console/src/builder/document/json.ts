// The document may be anything that was typed as YAML, so readers take every shape and writers never mutate.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Path = readonly (string | number)[];

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

export function textsOf(value: Json | undefined): string[] {
  return listOf(value).filter((item) => typeof item === "string");
}

/** The order of keys counts, since the first agent is the default entry. */
export function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

export function valueAt(value: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((parent, step) => {
    if (typeof step === "number") return listOf(parent)[step];
    return isObject(parent) && Object.hasOwn(parent, step) ? parent[step] : undefined;
  }, value);
}

/** `undefined` removes the key or the item. Missing parents are made. */
export function withValue(root: JsonObject, path: Path, value: Json | undefined): JsonObject {
  if (value === undefined && valueAt(root, path) === undefined) return root;
  return objectOf(replace(root, path, value));
}

function replace(parent: Json | undefined, [step, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  const child = replace(valueAt(parent, [step]), rest, value);
  if (typeof step === "number") return listOf(parent).toSpliced(step, 1, ...(child === undefined ? [] : [child]));
  if (child !== undefined) return { ...objectOf(parent), [step]: child };
  return without(objectOf(parent), [step]);
}

export function without<Value>(object: Record<string, Value>, keys: string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** The key keeps its place. */
export function withKeyRenamed<Value>(object: Record<string, Value>, from: string, to: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));
}

export function unlessEmpty<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** As the API writes it: `agents.billing.tools[1]`. */
export function pathText(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step)).join("");
}

export function freeName(stem: string, taken: string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}
