import { useReactFlow, useStore, useStoreApi } from "@xyflow/react";
import { useEffect, useRef } from "react";
import type { Point } from "../document/work";
import { NODE } from "./graph";

const MARGIN = 24;
const READABLE_ZOOM = 0.45;
/** So many nodes are shown whole, however small that makes them. */
const FEW = 12;

/** Keeps the team in view when it is laid out anew, or if it is too large for that, the selected part. */
export function useCamera(positions: Record<string, Point>, isArranged: boolean, selectedId: string | undefined) {
  const { setCenter, getViewport } = useReactFlow();
  const flow = useStoreApi();
  // Not the height: the list of problems comes and goes, and must not move the drawing.
  const width = useStore(({ width, panZoom }) => (panZoom ? width : 0));
  const seen = useRef<{ width?: number; positions?: Record<string, Point>; selectedId?: string }>({});

  useEffect(() => {
    const { height } = flow.getState();
    const points = Object.values(positions);
    if (!width || points.length === 0) return;
    const before = seen.current;
    seen.current = { width, positions, selectedId };
    const isNewDrawing = width !== before.width || (isArranged && positions !== before.positions);
    if (!isNewDrawing && selectedId === before.selectedId) return;

    if (isNewDrawing) {
      const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
      const [left, right] = [Math.min(...xs), Math.max(...xs) + NODE.width];
      const [top, bottom] = [Math.min(...ys), Math.max(...ys) + NODE.height];
      const zoom = Math.min(1, (width - MARGIN) / (right - left + MARGIN), (height - MARGIN) / (bottom - top + MARGIN));
      if (zoom >= READABLE_ZOOM || points.length <= FEW || !selectedId) {
        void setCenter((left + right) / 2, (top + bottom) / 2, { zoom });
        return;
      }
    }

    const point = selectedId && positions[selectedId];
    if (!point) return;
    const { x, y, zoom } = getViewport();
    const [left, top] = [point.x * zoom + x, point.y * zoom + y];
    const isInSight = left >= 0 && left + NODE.width * zoom <= width && top >= 0 && top + NODE.height * zoom <= height;
    const isReadable = before.width !== undefined && (zoom >= READABLE_ZOOM || points.length <= FEW);
    if (isInSight && isReadable) return;
    void setCenter(point.x + NODE.width / 2, point.y + NODE.height / 2, { zoom: isReadable ? zoom : 0.7 });
  }, [positions, isArranged, selectedId, width, flow, setCenter, getViewport]);
}
