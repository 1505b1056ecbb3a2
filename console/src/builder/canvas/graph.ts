import { Graph as DagreGraph, layout } from "@dagrejs/dagre";
import type { JsonObject } from "../document/json";
import { linksOf, type LinkKey } from "../document/links";
import { entryOf, idOf, type Part } from "../document/parts";
import type { Point } from "../document/work";
import { pack } from "./pack";

export const NODE = { width: 188, height: 88 };
const GAP = { x: 104, y: 32 };

/** All the links from one agent to one part. */
export interface Arrow {
  source: string;
  target: string;
  key: LinkKey;
  label: string;
}

export interface Graph {
  /** The entry comes first. */
  ids: string[];
  arrows: Arrow[];
}

export function graphOf(file: JsonObject, parts: Part[]): Graph {
  const known = new Set(parts.map(idOf));
  const arrows = new Map<string, Arrow>();
  for (const { from, to, key, label } of linksOf(file)) {
    const [source, target] = [idOf({ kind: "agent", name: from }), idOf(to)];
    if (!known.has(target) || target === source) continue;
    const id = arrowId({ source, target });
    const earlier = arrows.get(id);
    arrows.set(id, { source, target, key, ...earlier, label: [earlier?.label, label].filter(Boolean).join(", ") });
  }
  const entry = idOf({ kind: "agent", name: entryOf(file) ?? "" });
  return { ids: known.has(entry) ? [...new Set([entry, ...known])] : [...known], arrows: [...arrows.values()] };
}

export function arrowId({ source, target }: Pick<Arrow, "source" | "target">): string {
  return `${source} to ${target}`;
}

/** In layers such a team would be one endless column, and dagre would need seconds for its long arrows. */
export function isLarge({ ids, arrows }: Graph): boolean {
  return ids.length > 25 || arrows.length > 60;
}

export interface Layout {
  positions: Record<string, Point>;
  /** By an arrow's id, the gaps through which it passes the columns on its way. */
  lanes: Record<string, Point[]>;
}

export function arrange(graph: Graph): Layout {
  if (!isLarge(graph)) return layered(graph);
  const placeOf = ({ x, y }: Point) => ({ x: x * (NODE.width + GAP.x), y: y * (NODE.height + GAP.y) });
  return { positions: Object.fromEntries(pack(graph).map(([id, cell]) => [id, placeOf(cell)])), lanes: {} };
}

function layered(graph: Graph): Layout {
  const { arrows } = graph;
  const drawing = new DagreGraph().setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y });
  graph.ids.forEach((id) => drawing.setNode(id, { ...NODE }));
  arrows.forEach(({ source, target }) => drawing.setEdge(source, target, {}));
  layout(drawing);

  // To dagre a drawing and its mirror image are equally good, but step 1 belongs above step 2.
  const descents = arrows.map(({ source, target }, index) => {
    const next = arrows[index + 1];
    return next?.source === source ? Math.sign(drawing.node(next.target).y - drawing.node(target).y) : 0;
  });
  const down = descents.reduce((sum, descent) => sum + descent, 0) < 0 ? -1 : 1;
  const placeOf = ({ x, y }: Point) => ({ x, y: y * down });
  const columns = new Set(graph.ids.map((id) => drawing.node(id).x));
  const lanesOf = ({ source, target }: Arrow) =>
    (drawing.edge(source, target).points as Point[])
      .slice(1, -1)
      .filter(({ x }) => columns.has(x))
      .map(placeOf);
  return {
    positions: Object.fromEntries(graph.ids.map((id) => [id, placeOf(drawing.node(id))])),
    lanes: Object.fromEntries(arrows.map((arrow) => [arrowId(arrow), lanesOf(arrow)])),
  };
}

/** What has been placed stays, and the rest goes in a column below it. */
export function placeBeside(ids: string[], placed: Record<string, Point>): Record<string, Point> {
  const points = ids.flatMap((id) => placed[id] ?? []);
  const x = Math.min(...points.map((point) => point.x));
  let y = Math.max(...points.map((point) => point.y));
  return Object.fromEntries(ids.map((id) => [id, placed[id] ?? { x, y: (y += NODE.height + GAP.y) }]));
}
