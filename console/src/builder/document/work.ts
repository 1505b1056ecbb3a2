import {
  listOf,
  objectOf,
  textsOf,
  unlessEmpty,
  withKeyRenamed,
  without,
  withValue,
  type Json,
  type JsonObject,
} from "./json";
import { rewriteLinks } from "./links";
import { idOf, namesOf, pathOf, sectionOf, toolPart, type Part } from "./parts";
import { rewrite } from "./rewrite";
import { fromYaml, type SyntaxProblem } from "./yaml";

export interface Point {
  x: number;
  y: number;
}

/** All that undo takes back. */
export interface Work {
  file: JsonObject;
  /** By a part's id. Empty until something is dragged, and so long the layout is automatic. */
  positions: Record<string, Point>;
  looseTools: string[];
  /** `file` as YAML with its comments, once some has been typed. */
  text?: string;
  /** What has been typed since. Until it is mended or dropped, `file` cannot change. */
  unreadable?: SyntaxProblem & { text: string };
}

export function withFile(work: Work, file: JsonObject): Work {
  if (file === work.file || work.unreadable) return work;
  return { ...work, file, text: work.text && rewrite(work.text, file) };
}

/** For when the person has agreed to give up their draft. */
export function startedOver(work: Work, file: JsonObject): Work {
  return withFile({ ...work, unreadable: undefined }, file);
}

export function withText(work: Work, text: string): Work {
  const reading = fromYaml(text);
  if ("problem" in reading) return { ...work, unreadable: { ...reading.problem, text } };
  return { ...work, file: reading.file, text, unreadable: undefined };
}

export function addPart(work: Work, part: Part, value: Json): Work {
  if (part.kind === "tool") return { ...work, looseTools: [...work.looseTools, part.name] };
  return withFile(work, withValue(work.file, pathOf(part), value));
}

export function renamePart(work: Work, part: Part, name: string): Work {
  const file = rewriteReferences(work.file, part, name);
  const section = sectionOf(part.kind);
  return {
    ...withFile(work, { ...file, [section]: withKeyRenamed(objectOf(file[section]), part.name, name) }),
    positions: withKeyRenamed(work.positions, idOf(part), idOf({ ...part, name })),
  };
}

export function removePart(work: Work, part: Part): Work {
  const file = rewriteReferences(work.file, part, undefined);
  return {
    ...withFile(work, part.kind === "tool" ? file : withValue(file, pathOf(part), undefined)),
    positions: without(work.positions, [idOf(part)]),
    looseTools: work.looseTools.filter((name) => idOf({ kind: "tool", name }) !== idOf(part)),
  };
}

function rewriteReferences(original: JsonObject, part: Part, name: string | undefined): JsonObject {
  const renamed = (entry: string) => name && name + entry.slice(part.name.length);
  let file = rewriteLinks(original, namesOf(original, "agent"), part, renamed);
  if (part.kind === "server") return rewriteToolSets(file, part, renamed);
  if (part.kind !== "agent") return file;
  if (file.entry === part.name) file = withValue(file, ["entry"], name);
  for (const [key, trigger] of Object.entries(objectOf(file.triggers))) {
    // The name of a deleted agent stays, as an error. Without it the trigger would go to the entry.
    if (name && objectOf(trigger).agent === part.name) file = withValue(file, ["triggers", key, "agent"], name);
  }
  const isItsOwn = (budget: Json) => objectOf(budget).agent === part.name;
  if (!listOf(file.budgets).some(isItsOwn)) return file;
  // A budget goes with its agent. Without the name it would hold for the whole project.
  const budgets = listOf(file.budgets).flatMap((budget) =>
    isItsOwn(budget) ? (name ? [{ ...objectOf(budget), agent: name }] : []) : [budget],
  );
  return withValue(file, ["budgets"], unlessEmpty(budgets));
}

/** A set that loses its last tool stays, and the check then asks for one. */
function rewriteToolSets(file: JsonObject, server: Part, renamed: (entry: string) => string | undefined): JsonObject {
  return Object.entries(objectOf(file.toolSets)).reduce((result, [name, set]) => {
    const entries = textsOf(objectOf(set).tools);
    const isOfServer = (entry: string) => idOf(toolPart(file, entry)) === idOf(server);
    const tools = entries.flatMap((entry) => (isOfServer(entry) ? (renamed(entry) ?? []) : entry));
    return entries.some(isOfServer) ? withValue(result, ["toolSets", name, "tools"], tools) : result;
  }, file);
}
