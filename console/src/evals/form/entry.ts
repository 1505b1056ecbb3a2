// A form's state is the object that it began from and what was typed over it, so whatever is not typed over stays.
import { wordsOf } from "../../admin/text";
import { asText } from "../../ui/format";
import { typedJson } from "../../ui/json";

export interface FieldSpec {
  /** `gate.minScore` is a key of an inner object, which goes when it is empty. */
  key: string;
  label: string;
  /** A `value` is a text or JSON, as the person chooses. A `list` has objects with `fields`, each called `noun`. */
  kind: "line" | "text" | "number" | "words" | "choice" | "flag" | "json" | "value" | "list";
  hint?: string;
  options?: string[];
  fields?: FieldSpec[];
  noun?: string;
  /** Folded away unless one such field has a value. */
  isRare?: boolean;
}

export interface Typed {
  text: string;
  isJson: boolean;
}

export interface Entry {
  original: object;
  typed: Record<string, Typed>;
  lists: Record<string, Entry[]>;
}

export function entryOf(original: object): Entry {
  return { original, typed: {}, lists: {} };
}

export function valueAt(object: object, key: string): unknown {
  return key
    .split(".")
    .reduce<unknown>((inner, name) => (inner as Record<string, unknown> | undefined)?.[name], object);
}

export function typedIn(entry: Entry, { key, kind }: FieldSpec): Typed {
  const typed = entry.typed[key];
  if (typed) return typed;
  const value = valueAt(entry.original, key);
  if (value === undefined) return { text: "", isJson: false };
  return { text: kind === "words" ? (value as string[]).join(", ") : asText(value), isJson: typeof value !== "string" };
}

export function listIn(entry: Entry, { key }: FieldSpec): Entry[] {
  return entry.lists[key] ?? ((valueAt(entry.original, key) ?? []) as object[]).map(entryOf);
}

/** Throws for what cannot be read, and for a field that was typed over and has changed in `target` as well. */
export function applied(entry: Entry, fields: FieldSpec[], target = entry.original): object {
  return fields
    .filter(({ key }) => key in entry.typed || key in entry.lists)
    .reduce((result, field) => {
      const [before, now] = [entry.original, target].map((object) => JSON.stringify(valueAt(object, field.key)));
      if (before !== now) {
        throw new Error(`Somebody else has changed “${field.label}”. Copy what you need, and open this again.`);
      }
      return withValue(result, field.key.split("."), read(entry, field));
    }, target);
}

function read(entry: Entry, field: FieldSpec): unknown {
  const { kind, label, fields = [] } = field;
  if (kind === "list") return listIn(entry, field).map((item) => applied(item, fields));
  const { text, isJson } = typedIn(entry, field);
  if (text === "") return undefined;
  if (kind === "words") return wordsOf(text);
  if (kind === "flag") return text === "true";
  if (kind === "number") return Number(text);
  if (kind !== "json" && !(kind === "value" && isJson)) return text;
  try {
    return typedJson(text);
  } catch (error) {
    throw new Error(`${label}: ${(error as Error).message}`, { cause: error });
  }
}

function withValue(object: object, [name = "", ...rest]: string[], value: unknown): object {
  const { [name]: old, ...others } = object as Record<string, unknown>;
  const inner = rest.length > 0 ? withValue(old ?? {}, rest, value) : undefined;
  const isGone = inner ? Object.keys(inner).length === 0 : value === undefined;
  return isGone ? others : { ...object, [name]: inner ?? value };
}
