import { isMap, isNode, isScalar, isSeq, Pair, type Document, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import { isObject, isSame, type Json, type JsonObject } from "./json";
import { fromYaml, nodeOf, parse, print, toYaml } from "./yaml";

/** The text changed to hold `file`. Whatever stays keeps its comments, anchors and style. */
export function rewrite(text: string, file: JsonObject): string {
  const document = parse(text);
  if (holds(document, document.contents, file)) return text;
  document.contents = fitted(document, document.contents, file) as typeof document.contents;
  const rewritten = print(document);
  return isSame(fromYaml(rewritten), { file }) ? rewritten : toYaml(file);
}

function holds(document: Document, node: unknown, value: Json): boolean {
  try {
    return isNode(node) && isSame(node.toJS(document, { maxAliasCount: -1 }), value);
  } catch {
    // An alias whose anchor has gone.
    return false;
  }
}

/** Nodes are fitted in the order of the text, so an alias is judged by what its anchor has become. */
function fitted(document: Document, node: unknown, value: Json): Node {
  if (holds(document, node, value)) return node as Node;
  if (isMap(node) && node.items.length > 0 && isObject(value)) return fitMap(document, node, value);
  if (isSeq(node) && Array.isArray(value)) return fitList(document, node, value);
  const fresh = nodeOf(document, value);
  if (!isNode(node)) return fresh;
  // A comment beside a value would end up below a block that takes its place.
  if (isMap(fresh)) fresh.commentBefore = [node.commentBefore, node.comment].filter(Boolean).join("\n") || undefined;
  else Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore });
  return fresh;
}

/** What a merge key brought in is written out. */
function fitMap(document: Document, map: YAMLMap, object: JsonObject): YAMLMap {
  const nameOf = ({ key }: Pair) => String(isScalar(key) ? key.value : key);
  const pairs = new Map(map.items.map((pair) => [nameOf(pair), pair]));
  const names = Object.keys(object);
  const isRename = names.length === map.items.length && names.filter((name) => !pairs.has(name)).length === 1;
  const renamed = map.items.findIndex((pair) => !Object.hasOwn(object, nameOf(pair)));
  map.items = names.map((name, index) => {
    const pair = pairs.get(name) ?? (isRename && index === renamed ? map.items[index] : undefined) ?? new Pair(null);
    if (!pairs.has(name)) {
      const { comment, commentBefore, spaceBefore } = isNode(pair.key) ? pair.key : ({} as Partial<Node>);
      pair.key = Object.assign(document.createNode(name), { comment, commentBefore, spaceBefore });
    }
    return pair;
  });
  map.items.forEach((pair, index) => (pair.value = fitted(document, pair.value, object[names[index] ?? ""] ?? null)));
  return map;
}

/** An item that is unchanged keeps its comments wherever it has moved, and a changed one if it is in its place. */
function fitList(document: Document, list: YAMLSeq, values: Json[]): YAMLSeq {
  const unused = new Set(list.items);
  const take = (item: unknown) => (unused.delete(item) ? item : undefined);
  const same = values.map((value) => take([...unused].find((item) => holds(document, item, value))));
  list.items = same.map((item, index) => item ?? take(list.items[index]));
  values.forEach((value, index) => (list.items[index] = fitted(document, list.items[index], value)));
  return list;
}
