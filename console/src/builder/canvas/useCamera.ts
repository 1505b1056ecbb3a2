import { useReactFlow, useStore, useStoreApi } from "@xyflow/react";
import { useEffect, useRef } from "react";
import type { Point } from "../document/work";
import { NODE } from "./graph";

const MARGIN = 24;
const READABLE_ZOOM = 0.45;

/** Keeps the team in view when it is laid out anew, or if it is too large for that, the part that matters. */
export function useCamera(positions: Record<string, Point>, isArranged: boolean, selectedId: string | undefined) {
  const { setCenter, getViewport } = useReactFlow();
  const flow = useStoreApi();
  const size = useStore(({ width, height, panZoom }) => (panZoom ? `${width} ${height}` : undefined));
  const seen = useRef<{ size?: string; positions?: Record<string, Point> }>({});

  useEffect(() => {
    const { width, height } = flow.getState();
    const points = Object.values(positions);
    if (!size || !width || !points[0]) return;
    const isNewDrawing = size !== seen.current.size || (isArranged && positions !== seen.current.positions);
    const wasShown = seen.current.size !== undefined;
    seen.current = { size, positions };

    if (isNewDrawing) {
      const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
      const [left, right] = [Math.min(...xs), Math.max(...xs) + NODE.width];
      const [top, bottom] = [Math.min(...ys), Math.max(...ys) + NODE.height];
      const zoom = Math.min(1, (width - MARGIN) / (right - left + MARGIN), (height - MARGIN) / (bottom - top + MARGIN));
      if (zoom >= READABLE_ZOOM || points.length <= 12) {
        void setCenter((left + right) / 2, (top + bottom) / 2, { zoom });
        return;
      }
    }

    const point = selectedId ? positions[selectedId] : isNewDrawing ? points[0] : undefined;
    if (!point) return;
    const { x, y, zoom } = getViewport();
    const [left, top] = [point.x * zoom + x, point.y * zoom + y];
    const isInSight = left > -NODE.width * zoom && left < width && top > -NODE.height * zoom && top < height;
    if (!wasShown || !isInSight) void setCenter(point.x + NODE.width, point.y + NODE.height / 2, { zoom: 0.8 });
  }, [positions, isArranged, selectedId, size, flow, setCenter, getViewport]);
}
