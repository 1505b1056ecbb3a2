import {
  Background,
  MiniMap,
  Panel,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  type FinalConnectionState,
  type NodeChange,
} from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { Bot, Maximize, Network, Unlink, ZoomIn, ZoomOut } from "lucide-react";
import { useCallback, useEffect, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { Button, IconButton } from "../../ui/Button";
import { Empty } from "../../ui/states";
import { toast } from "../../ui/toasts";
import { connect, disconnect, linkChoices } from "../document/links";
import { idOf, partOf } from "../document/parts";
import { removePart, type Point } from "../document/work";
import { useEditor } from "../editor";
import { ArrowEdge } from "./ArrowEdge";
import "./canvas.css";
import { ConnectDialog, type Proposal } from "./ConnectDialog";
import { PartNode, type PartNodeType } from "./PartNode";
import { useCamera } from "./useCamera";
import { useDrawing } from "./useDrawing";

const NODE_TYPES = { part: PartNode };
const MAP_SIZE = { width: 140, height: 110 };
const EDGE_TYPES = { arrow: ArrowEdge };

export function Canvas({ activeAgents }: { activeAgents: string[] }) {
  if (useEditor().parts.length === 0) {
    return (
      <Empty icon={Bot} title="No agents yet">
        Add an agent, tell it what to do, and try it.
      </Empty>
    );
  }
  return (
    <ReactFlowProvider>
      <Drawing activeAgents={activeAgents} />
    </ReactFlowProvider>
  );
}

/** One function that always does what the latest `handler` does. A new one would draw every node and edge again. */
function useHandler<Values extends unknown[]>(handler: (...values: Values) => void) {
  const latest = useRef(handler);
  useEffect(() => void (latest.current = handler));
  return useCallback((...values: Values) => latest.current(...values), []);
}

function Drawing({ activeAgents }: { activeAgents: string[] }) {
  const { store, draft, file, selected, select } = useEditor();
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const [selectedArrow, setSelectedArrow] = useState<string>();
  const [dragged, setDragged] = useState<{ id: string; position: Point }>();
  const [proposal, setProposal] = useState<Proposal>();
  const { nodes, edges, positions, isArranged, isCrowded } = useDrawing(
    activeAgents,
    selected ? undefined : selectedArrow,
  );
  useCamera(positions, isArranged, selected && idOf(selected));
  const shownNodes = useMemo(
    () => (dragged ? nodes.map((node) => (node.id === dragged.id ? { ...node, ...dragged } : node)) : nodes),
    [nodes, dragged],
  );

  function onNodesChange(changes: NodeChange<PartNodeType>[]) {
    for (const change of changes) {
      if (change.type === "select" && change.selected) select(partOf(change.id));
      if (change.type !== "position" || !change.position) continue;
      const { id, position, dragging } = change;
      setDragged(dragging ? { id, position } : undefined);
      if (!dragging) store.edit((work) => ({ ...work, positions: { ...positions, [id]: position } }), id);
    }
  }

  function selectArrow(id: string | undefined) {
    setSelectedArrow(id);
    if (selected) select(undefined, "quietly");
    frame.current?.focus();
  }

  // A line may be let go anywhere on the other node, not just on its handle.
  function onConnectEnd(event: MouseEvent | TouchEvent, { fromNode, toNode }: FinalConnectionState) {
    const { clientX = 0, clientY = 0 } = ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
    const target =
      toNode?.id ?? document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".react-flow__node")?.dataset.id;
    if (!fromNode || !target || target === fromNode.id) return;
    const [from, to] = [partOf(fromNode.id).name, partOf(target)];
    const keys = linkChoices(file, from, to);
    const [key] = keys;
    if (keys.length > 1) setProposal({ from, to: to.name, keys });
    else if (key) store.editFile((file) => connect(file, from, key, to.name));
    else toast("A workflow has no tools. Give the tool to one of its steps.", "warning");
  }

  const edge = edges.find((edge) => edge.selected);

  function removeSelected() {
    if (edge) store.editFile((file) => disconnect(file, partOf(edge.source).name, partOf(edge.target)));
    else if (selected) store.edit((work) => removePart(work, selected));
    frame.current?.focus();
  }

  function onKeyDown({ key }: KeyboardEvent) {
    if ((key === "Delete" || key === "Backspace") && !draft.work.unreadable) removeSelected();
  }

  return (
    <>
      <div className="canvas" ref={frame} tabIndex={-1} onKeyDown={onKeyDown}>
        <ReactFlow
          aria-label="The team"
          nodes={shownNodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          onNodesChange={useHandler(onNodesChange)}
          onConnectEnd={useHandler(onConnectEnd)}
          onNodeClick={useHandler((_event: unknown, { id }: { id: string }) => select(partOf(id)))}
          onEdgeClick={useHandler((_event: unknown, { id }: { id: string }) => selectArrow(id))}
          onPaneClick={useHandler(() => selectArrow(undefined))}
          selectNodesOnDrag={false}
          nodesConnectable={!draft.work.unreadable}
          connectOnClick={false}
          edgesFocusable={false}
          deleteKeyCode={null}
          selectionKeyCode={null}
          multiSelectionKeyCode={null}
          panActivationKeyCode={null}
          minZoom={0.03}
          maxZoom={1.5}
          onlyRenderVisibleElements={isCrowded}
        >
          <Background gap={20} />
          <Panel position="bottom-left" className="canvas-controls">
            <IconButton icon={ZoomOut} label="Zoom out" onPress={() => void zoomOut()} />
            <IconButton icon={ZoomIn} label="Zoom in" onPress={() => void zoomIn()} />
            <IconButton icon={Maximize} label="Show all" onPress={() => void fitView({ maxZoom: 1 })} />
            <IconButton
              icon={Network}
              label="Arrange"
              isDisabled={isArranged}
              onPress={() => store.edit((work) => ({ ...work, positions: {} }))}
            />
          </Panel>
          {edge && (
            <Panel position="top-center">
              <Button icon={Unlink} isDisabled={draft.work.unreadable !== undefined} onPress={removeSelected}>
                Disconnect
              </Button>
            </Panel>
          )}
          {edges.length === 0 && (
            <Panel position="top-center" className="canvas-hint">
              {nodes.length > 1
                ? "To connect two, drag from an agent's dot onto the other."
                : "Click the agent to edit it, or add a colleague or a tool."}
            </Panel>
          )}
          {isCrowded && <MiniMap className="wide-only" style={MAP_SIZE} pannable />}
        </ReactFlow>
      </div>
      {proposal && (
        <ConnectDialog
          proposal={proposal}
          onChoose={(key) => store.editFile((file) => connect(file, proposal.from, key, proposal.to))}
          onClose={() => setProposal(undefined)}
        />
      )}
    </>
  );
}
