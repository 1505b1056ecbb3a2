import {
  ArrowRightLeft,
  Bot,
  ChevronRight,
  CornerDownRight,
  ListChecks,
  LoaderCircle,
  Mail,
  ShieldAlert,
  Wrench,
  type LucideIcon,
} from "lucide-react";
import { useState, type ReactNode } from "react";
import { Badge } from "../ui/Badge";
import { JsonTree } from "../ui/JsonTree";
import { Markdown } from "../ui/Markdown";
import { parsedIfJson } from "../ui/json";
import type { Block } from "./transcript";

const NOTE_ICONS = {
  handoff: ArrowRightLeft,
  plan: ListChecks,
  mail: Mail,
  warning: ShieldAlert,
  steer: CornerDownRight,
};

/** `active` are the agents at work, whose folds stand open. */
export function Blocks({ blocks, active }: { blocks: Block[]; active: string[] }) {
  return blocks.map((block) => {
    switch (block.kind) {
      case "message":
        return (
          <div key={block.key} className="said">
            {block.path.length <= 1 && <div className="speaker">{block.agent}</div>}
            <Markdown text={block.text} />
          </div>
        );
      case "tool":
        return (
          <Fold
            key={block.key}
            icon={Wrench}
            isBusy={block.isOpen && active.length > 0}
            title={<code>{block.tool}</code>}
            aside={block.error ? <Badge tone="bad">failed</Badge> : (block.result ?? block.progress)?.slice(0, 200)}
          >
            {block.arguments !== undefined && <JsonTree value={block.arguments} />}
            {block.result !== undefined && <JsonTree value={parsedIfJson(block.result)} />}
          </Fold>
        );
      case "note":
        return (
          <Fold key={block.key} icon={NOTE_ICONS[block.about]} title={block.title}>
            {block.text && <Markdown text={block.text} />}
          </Fold>
        );
      case "agent":
        return (
          <Fold key={block.key} icon={Bot} title={block.name} isBusy={active.includes(block.name)} opensWhileBusy>
            <Blocks blocks={block.blocks} active={active} />
          </Fold>
        );
    }
  });
}

interface FoldProps {
  icon: LucideIcon;
  title: ReactNode;
  aside?: ReactNode;
  isBusy?: boolean;
  opensWhileBusy?: boolean;
  children: ReactNode;
}

function Fold({ icon: Icon, title, aside, isBusy = false, opensWhileBusy = false, children }: FoldProps) {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? (isBusy && opensWhileBusy);
  const line = (
    <>
      {isBusy ? <LoaderCircle className="spinning" aria-hidden /> : <Icon aria-hidden />}
      <span className="clipped fold-title">{title}</span>
      {aside && <span className="clipped">{aside}</span>}
    </>
  );
  if (!children) return <div className="fold-line">{line}</div>;
  return (
    <div>
      <button type="button" className="fold-line" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        {line}
        <ChevronRight aria-hidden className="fold-arrow" />
      </button>
      {isOpen && <div className="stack tight fold-body">{children}</div>}
    </div>
  );
}
