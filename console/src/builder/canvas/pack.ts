import type { Point } from "../document/work";
import type { Graph } from "./graph";

/** Nodes by their column and row. */
interface Box {
  columns: number;
  rows: number;
  cells: [string, Point][];
}

/** So many rows are about as high as one column is wide. */
const ROWS_PER_COLUMN = 2.4;

/** Each node under the first one that leads to it. Those that none leads to are under `undefined`. */
function treeOf({ ids, arrows }: Graph): Map<string | undefined, string[]> {
  const targets = new Set(arrows.map(({ target }) => target));
  const reached = new Set<string>();
  const roots: string[] = [];
  const tree = new Map<string | undefined, string[]>([[undefined, roots]]);
  for (const root of [...ids.filter((id, index) => index === 0 || !targets.has(id)), ...ids]) {
    if (reached.has(root)) continue;
    reached.add(root);
    roots.push(root);
    const queue = [root];
    for (const id of queue) {
      const children = arrows.flatMap(({ source, target }) => (source === id && !reached.has(target) ? [target] : []));
      children.forEach((child) => reached.add(child));
      tree.set(id, children);
      queue.push(...children);
    }
  }
  return tree;
}

function moved({ cells }: Box, by: Point): Box["cells"] {
  return cells.map(([id, { x, y }]) => [id, { x: x + by.x, y: y + by.y }]);
}

/** One below the other, and on in a further column where that keeps the whole about square. */
function stacked(boxes: Box[]): Box {
  const area = boxes.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
  const mostRows = Math.max(6, 1.3 * Math.sqrt(area * ROWS_PER_COLUMN));
  const whole: Box = { columns: 0, rows: 0, cells: [] };
  let at = { x: 0, y: 0 };
  for (const box of boxes) {
    if (at.y > 0 && at.y + box.rows > mostRows) at = { x: whole.columns, y: 0 };
    whole.cells.push(...moved(box, at));
    at.y += box.rows;
    whole.columns = Math.max(whole.columns, at.x + box.columns);
    whole.rows = Math.max(whole.rows, at.y);
  }
  return whole;
}

/** A column and a row for each node, with its own team in a block at its right. */
export function pack(graph: Graph): [string, Point][] {
  const tree = treeOf(graph);
  const teamOf = (id: string | undefined) => stacked((tree.get(id) ?? []).map(boxOf));
  function boxOf(id: string): Box {
    const team = teamOf(id);
    const rows = Math.max(1, team.rows);
    const cells = moved(team, { x: 1, y: 0 });
    return { columns: team.columns + 1, rows, cells: [[id, { x: 0, y: (rows - 1) / 2 }], ...cells] };
  }
  return teamOf(undefined).cells;
}
