// Text that is not what a field needs goes into the document as text. So it is kept, and the check says what is wrong.
import type { Json } from "../document/json";

export interface Notation {
  read: (text: string) => Json | undefined;
  write: (value: Json | undefined) => string;
}

function parse(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

export const TEXT: Notation = {
  read: (text) => text || undefined,
  write: (value) => (typeof value === "string" ? value : value == null ? "" : JSON.stringify(value)),
};

export const NUMBER: Notation = {
  read: (text) => (text.trim() === "" ? undefined : Number.isFinite(Number(text)) ? Number(text) : text),
  write: TEXT.write,
};

export const JSON_OR_TEXT: Notation = {
  read(text) {
    const value = parse(text);
    return value === undefined ? TEXT.read(text) : value;
  },
  write(value) {
    if (value === undefined) return "";
    return typeof value === "string" && parse(value) === undefined ? value : JSON.stringify(value, null, 2);
  },
};

export const COMMA_LIST: Notation = {
  read(text) {
    const items = text.split(",").flatMap((item) => item.trim() || []);
    return items.length > 0 ? items : undefined;
  },
  write: (value) => (Array.isArray(value) ? value.join(", ") : ""),
};
