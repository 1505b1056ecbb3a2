import { Handle, Position, type Node, type NodeProps } from "@xyflow/react";
import { memo } from "react";
import { Badge } from "../../ui/Badge";
import { errorsOf, type Fault } from "../document/faults";
import type { Part, Summary } from "../document/parts";
import { FaultBadge, PartIcon } from "../marks";

interface Shown extends Part, Summary {
  faults: Fault[];
  isActive: boolean;
}

export type PartNodeType = Node<Pick<Shown, keyof Shown>, "part">;

export const PartNode = memo(function PartNode({ data, isConnectable }: NodeProps<PartNodeType>) {
  const { kind, name, type, detail, isEntry, isDisabled, isActive, faults } = data;
  return (
    <div
      className="part-node"
      data-active={isActive || undefined}
      data-disabled={isDisabled || undefined}
      data-faulty={errorsOf(faults).length > 0 || undefined}
    >
      <Handle type="target" position={Position.Left} isConnectableStart={false} />
      <div className="row">
        <PartIcon type={type} />
        <strong className="clipped grow" title={name}>
          {name}
        </strong>
        {isActive ? <Badge tone="good">at work</Badge> : isEntry && <Badge>entry</Badge>}
        {isDisabled && <Badge>off</Badge>}
        <FaultBadge faults={faults} />
      </div>
      <p className="muted small">{detail || (kind === "agent" ? "No instruction yet" : "No address yet")}</p>
      {kind === "agent" && <Handle type="source" isConnectableStart={isConnectable} position={Position.Right} />}
    </div>
  );
});
