import { Document, isMap, isNode, isScalar, isSeq, parseDocument, visit, type Node, type Tags } from "yaml";
import { isWithin } from "./faults";
import { isObject, pathText, type Json, type JsonObject, type Path } from "./json";

const LONGEST_INLINE_LIST = 60;

export interface SyntaxProblem {
  message: string;
  from: number;
  to: number;
}

/** As Rookery reads a file: numbers are decimal, and `01234`, `0x1F` and `.inf` are text. */
function decimalOnly(tags: Tags): Tags {
  return tags.flatMap((tag): Tags => {
    if (typeof tag === "string" || !("test" in tag) || !tag.test) return [tag];
    const { test } = tag;
    if (["0x1F", "0o17", ".inf"].some((text) => test.test(text))) return [];
    return [test.test("01234") ? { ...tag, test: /^[-+]?(0|[1-9][0-9]*)$/ } : tag];
  });
}

export function parse(text: string) {
  return parseDocument(text, { merge: true, prettyErrors: false, resolveKnownTags: false, customTags: decimalOnly });
}

export function nodeOf(document: Document, value: Json): Node {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Seq(_key, list) {
      list.flow = list.items.every(isScalar) && list.items.join(", ").length <= LONGEST_INLINE_LIST;
    },
  });
  return node;
}

export function print(document: Document): string {
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

export function toYaml(value: Json): string {
  const document = new Document();
  document.contents = nodeOf(document, value);
  return print(document);
}

export function fromYaml(text: string): { file: JsonObject } | { problem: SyntaxProblem } {
  const document = parse(text);
  const [error] = [...document.errors, ...document.warnings];
  if (error) return { problem: { message: error.message, from: error.pos[0], to: error.pos[1] } };
  try {
    const file = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 10_000 }))) as Json;
    if (isObject(file)) return { file };
    return { problem: { message: "The file must be a map, with the key agents.", from: 0, to: 0 } };
  } catch {
    return { problem: { message: "An alias is unknown, contains itself or stands for too much.", from: 0, to: 0 } };
  }
}

/** For each of the API's paths, the key or item in the text that comes nearest to it. */
export function locate(text: string, paths: string[]): { from: number; to: number }[] {
  if (paths.length === 0) return [];
  const { contents } = parse(text);
  return paths.map((path) => {
    const [from, to] = nearest(contents, [], path) ?? [0, 0];
    return { from, to };
  });
}

function nearest(node: unknown, at: Path, wanted: string): [number, number, number] | undefined {
  const children = isMap(node)
    ? node.items.map(({ key, value }) => ({ step: String(key), mark: key, value }))
    : isSeq(node)
      ? node.items.map((value, step) => ({ step, mark: value, value }))
      : [];
  const child = children.find(({ step }) => isWithin(wanted, pathText([...at, step])));
  if (!child || !isNode(child.mark)) return undefined;
  return nearest(child.value, [...at, child.step], wanted) ?? child.mark.range ?? undefined;
}
