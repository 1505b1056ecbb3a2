import type { Point } from "../document/work";
import { NODE } from "./graph";

/** An arrow that points left runs this far below the middle, clear of the one that it may answer. */
const RETURN_DROP = 26;
const LOOP_WIDTH = 64;
/** The handle covers the line's beginning, and the arrowhead stops short of the node. */
const CLEARANCE = 4;

export interface Route {
  path: string;
  label: Point;
}

/** The line between two nodes, given by their top left corners. It passes other columns through the `lanes`. */
export function routeBetween(source: Point, target: Point, lanes: Point[] = []): Route {
  const [fromY, toY] = [source.y + NODE.height / 2, target.y + NODE.height / 2];
  if (Math.abs(target.x - source.x) < NODE.width + LOOP_WIDTH / 2) {
    const [from, to] = [source.x + NODE.width, target.x + NODE.width + CLEARANCE];
    const turn = Math.max(from, to) + LOOP_WIDTH;
    const end = toY + Math.sign(fromY - toY) * RETURN_DROP;
    return {
      path: `M${from},${fromY} C${turn},${fromY} ${turn},${end} ${to},${end}`,
      label: { x: (from + to + 6 * turn) / 8, y: (fromY + end) / 2 },
    };
  }
  const [enters, leaves, drop] = target.x > source.x ? [0, NODE.width, 0] : [NODE.width, 0, RETURN_DROP];
  let from = { x: source.x + leaves, y: fromY + drop };
  let path = `M${from.x},${from.y}`;
  const curveTo = (to: Point) => {
    const middle = (from.x + to.x) / 2;
    path += ` C${middle},${from.y} ${middle},${to.y} ${to.x},${to.y}`;
    return { x: middle, y: (from.y + to.y) / 2 };
  };
  for (const { x, y } of lanes) {
    curveTo({ x: x + enters, y: y + NODE.height / 2 });
    from = { x: x + leaves, y: y + NODE.height / 2 };
    path += ` H${from.x}`;
  }
  const label = curveTo({ x: target.x + (drop ? enters + CLEARANCE : -CLEARANCE), y: toY + drop });
  return { path, label };
}
