import { BaseEdge, useInternalNode, type Edge, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import type { Point } from "../document/work";
import { routeBetween } from "./route";

export type ArrowEdgeType = Edge<{ lanes?: Point[] }, "arrow">;

const LONGEST_LABEL = 18;

export const ArrowEdge = memo(function ArrowEdge(props: EdgeProps<ArrowEdgeType>) {
  const { source, target, data, label, style, markerEnd } = props;
  const [from, to] = [useInternalNode(source)?.position, useInternalNode(target)?.position];
  if (!from || !to) return null;
  const route = routeBetween(from, to, data?.lanes);
  const text = typeof label === "string" ? label : "";
  return (
    <BaseEdge
      path={route.path}
      style={style}
      markerEnd={markerEnd}
      label={text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text}
      labelX={route.label.x}
      labelY={route.label.y}
      labelBgPadding={[6, 2]}
      labelBgBorderRadius={9}
    />
  );
});
