import {
  isObject,
  isSame,
  listOf,
  objectOf,
  pathText,
  unlessEmpty,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from "./json";

type Value = Json | undefined;

export type Side = "mine" | "theirs";

export interface Conflict extends Record<Side, Value> {
  path: string;
}

export interface Versions<Version = JsonObject> extends Record<Side, Version> {
  base: Version;
}

/** An agent's lists whose order means nothing. Not `roles`: two removals could empty it, which lets everybody in. */
const SETS = ["handoffs", "delegates", "mailTo", "tools", "keywords", "examples", "expose"];

/** Takes both sides' changes to `base`. Where they clash it takes the side chosen for that path, else mine. */
export function merge(versions: Versions, choices: ReadonlyMap<string, Side> = new Map()) {
  const conflicts: Conflict[] = [];

  function mergeAt(path: Path, { base, mine, theirs }: Versions<Value>): Value {
    if (isSame(mine, base) || isSame(mine, theirs)) return theirs;
    if (isSame(theirs, base)) return mine;
    // Two new agents, servers or providers that happen to share a name are not one.
    const areNamesakes = base === undefined && path.length === 2;
    if (isObject(mine) && isObject(theirs) && !areNamesakes) {
      const entries = mergeKeys(objectOf(base), mine, theirs).map((key) => [
        key,
        mergeAt([...path, key], {
          base: valueAt(base, [key]),
          mine: valueAt(mine, [key]),
          theirs: valueAt(theirs, [key]),
        }),
      ]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (path.length === 3 && path[0] === "agents" && SETS.includes(String(path[2]))) {
      return unlessEmpty(mergeSets(listOf(base), listOf(mine), listOf(theirs)));
    }
    const conflict = { path: pathText(path), mine, theirs };
    conflicts.push(conflict);
    return conflict[choices.get(conflict.path) ?? "mine"];
  }

  return { file: objectOf(mergeAt([], versions)), conflicts };
}

function mergeSets(base: Json[], mine: Json[], theirs: Json[]): Json[] {
  const isKept = (item: Json) => !base.includes(item) || (mine.includes(item) && theirs.includes(item));
  return [...new Set([...theirs, ...mine])].filter(isKept);
}

/** A key that only one side has keeps its place, so that a renamed first agent stays the entry. */
function mergeKeys(base: JsonObject, mine: JsonObject, theirs: JsonObject): string[] {
  const [leading, other] = isSame(Object.keys(base), Object.keys(theirs)) ? [mine, theirs] : [theirs, mine];
  const keys = Object.keys(leading);
  let place = 0;
  for (const key of Object.keys(other)) {
    if (!keys.includes(key)) keys.splice(place, 0, key);
    place = keys.indexOf(key) + 1;
  }
  return keys;
}
