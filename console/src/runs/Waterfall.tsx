import { useVirtualizer } from "@tanstack/react-virtual";
import {
  Bot,
  ChevronRight,
  Circle,
  Clock,
  Hand,
  ListChecks,
  Mail,
  Play,
  Plug,
  Repeat,
  Sparkles,
  Split,
  Workflow,
  Wrench,
  type LucideIcon,
} from "lucide-react";
import { useMemo, useRef, useState, type KeyboardEvent } from "react";
import { duration } from "../ui/format";
import { extentOf, keyOf, rowsOf, timesOf, type Span } from "./spans";

const ROW_HEIGHT = 28;
const DEEPEST_INDENT = 12;
const ICONS: Record<string, LucideIcon> = {
  run: Play,
  agent: Bot,
  sequential: Workflow,
  parallel: Workflow,
  loop: Repeat,
  router: Split,
  model: Sparkles,
  tool: Wrench,
  call: Plug,
  request: Hand,
  mail: Mail,
  delay: Clock,
  plan: ListChecks,
  step: ListChecks,
};

interface Props {
  root: Span;
  /** When the trace was fetched. */
  now: number;
  chosen: Span;
  onChoose: (span: Span) => void;
}

/** Only the rows in sight are rendered, so focus stays on the tree and names its active row. */
export function Waterfall({ root, now, chosen, onChoose }: Props) {
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => rowsOf(root, folded), [root, folded]);
  const extent = useMemo(() => extentOf(root, now), [root, now]);
  const position = rows.findIndex(({ span }) => span === chosen);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: Math.max(0, position - 10) * ROW_HEIGHT,
    overscan: 10,
  });
  const inSight = list.getVirtualItems();

  function setFold(span: Span, isFolded: boolean) {
    const next = new Set(folded);
    if (isFolded) next.add(keyOf(span));
    else next.delete(keyOf(span));
    setFolded(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const targets: Record<string, number> = {
      ArrowDown: position + 1,
      ArrowUp: position - 1,
      PageDown: position + 20,
      PageUp: position - 20,
      Home: 0,
      End: rows.length,
    };
    const target = targets[event.key];
    if (target !== undefined) {
      const index = Math.min(Math.max(target, 0), rows.length - 1);
      list.scrollToIndex(index);
      onChoose(rows[index]?.span ?? root);
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      setFold(chosen, event.key === "ArrowLeft");
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <div
      className="waterfall"
      ref={scroller}
      role="tree"
      aria-label="Steps"
      tabIndex={0}
      onKeyDown={onKeyDown}
      aria-activedescendant={inSight.some(({ index }) => index === position) ? keyOf(chosen) : undefined}
    >
      <div style={{ height: list.getTotalSize() }} role="none">
        {inSight.map(({ index, start }) => {
          const { span, depth } = rows[index] ?? { span: root, depth: 0 };
          const Icon = ICONS[span.kind] ?? Circle;
          const isFolded = folded.has(keyOf(span));
          const times = span.reused ? undefined : timesOf(span, now);
          const share = (milliseconds: number) => `${(100 * milliseconds) / extent.length}%`;
          return (
            <div
              key={keyOf(span)}
              id={keyOf(span)}
              role="treeitem"
              className="span"
              aria-level={depth + 1}
              aria-selected={span === chosen}
              aria-expanded={span.children.length > 0 ? !isFolded : undefined}
              data-kind={span.kind}
              data-status={span.status}
              style={{ top: start }}
              onClick={() => onChoose(span)}
            >
              <span className="row" style={{ paddingLeft: Math.min(depth, DEEPEST_INDENT) * 14 }}>
                <ChevronRight className="span-fold" aria-hidden onClick={() => setFold(span, !isFolded)} />
                <Icon className="span-icon" aria-hidden />
                <span className="clipped">
                  <span className="unseen">{span.kind}</span> {span.name}{" "}
                  <span className="muted small">
                    {span.status === "completed" ? (span.model ?? span.why?.cause) : span.status}
                  </span>
                  {span.status === "completed" && <span className="unseen">completed</span>}
                </span>
              </span>
              <span className="span-track">
                {times && (
                  <span
                    className="span-bar"
                    style={{ left: share(times[0] - extent.start), width: share(times[1] - times[0]) }}
                  />
                )}
              </span>
              <span className="muted small">
                {span.reused ? "reused" : times && duration(span.durationMs ?? times[1] - times[0])}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
