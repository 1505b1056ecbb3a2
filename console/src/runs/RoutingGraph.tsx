import dagre from "@dagrejs/dagre";
import {
  Background,
  Controls,
  Handle,
  MarkerType,
  Position,
  ReactFlow,
  useReactFlow,
  useStore,
  type Edge,
  type Node,
  type NodeProps,
} from "@xyflow/react";
import "@xyflow/react/dist/style.css";
import { Bot, Wrench } from "lucide-react";
import { useEffect, useMemo } from "react";
import { plural } from "../ui/format";
import { routingOf, type Stop } from "./routing";
import type { Span } from "./spans";

const SIZE = { width: 190, height: 52 };
const FIT = { maxZoom: 1 };

type StopNode = Node<{ stop: Stop; onChoose: (span: Span) => void }>;

function StopView({ data: { stop, onChoose } }: NodeProps<StopNode>) {
  const Icon = stop.kind === "agent" ? Bot : Wrench;
  return (
    <button
      type="button"
      className="stop"
      data-failed={stop.hasFailed || undefined}
      onClick={() => onChoose(stop.span)}
    >
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <Icon aria-hidden />
      <span className="grow">
        <strong className="clipped">{stop.name}</strong>
        <span className="muted small clipped">
          {plural(stop.uses, stop.kind === "agent" ? "turn" : "call")}
          {stop.tokens > 0 && `, ${plural(stop.tokens, "token")}`}
          {stop.hasFailed && ", failed"}
        </span>
      </span>
      <Handle type="source" position={Position.Bottom} isConnectable={false} />
    </button>
  );
}

/** Keeps the whole graph in view when the window's size changes. */
function Refit() {
  const { fitView } = useReactFlow();
  const size = useStore(({ width, height }) => `${width} ${height}`);
  useEffect(() => void fitView(FIT), [size, fitView]);
  return null;
}

const nodeTypes = { stop: StopView };

export default function RoutingGraph({ root, onChoose }: { root: Span; onChoose: (span: Span) => void }) {
  const { nodes, edges } = useMemo(() => {
    const { stops, legs } = routingOf(root);
    const graph = new dagre.graphlib.Graph().setGraph({ ranksep: 70, nodesep: 30 });
    stops.forEach(({ id }) => graph.setNode(id, { ...SIZE }));
    // Dagre puts the last edge leftmost, and steps are read from the left.
    legs.toReversed().forEach(({ from, to }) => graph.setEdge(from, to, {}));
    dagre.layout(graph);
    return {
      nodes: stops.map((stop): StopNode => {
        const { x, y } = graph.node(stop.id);
        return {
          id: stop.id,
          type: "stop",
          position: { x, y },
          ...SIZE,
          style: { pointerEvents: "all" },
          data: { stop, onChoose },
        };
      }),
      edges: legs.map(
        ({ from, to, how, times }, index): Edge => ({
          id: String(index),
          source: from,
          target: to,
          label: times > 1 ? `${how} ×${times}` : how,
          ariaLabel: `${how}: ${from} to ${to}`,
          markerEnd: { type: MarkerType.ArrowClosed },
        }),
      ),
    };
  }, [root, onChoose]);
  return (
    <div className="routing">
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        fitView
        fitViewOptions={FIT}
        minZoom={0.1}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
      >
        <Refit />
        <Background />
        <Controls showInteractive={false} />
      </ReactFlow>
    </div>
  );
}
