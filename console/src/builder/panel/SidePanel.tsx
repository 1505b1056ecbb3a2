import { SquarePen, X } from "lucide-react";
import { lazy, Suspense, useState, type ReactNode } from "react";
import { useProject } from "../../app/project";
import { IconButton } from "../../ui/Button";
import { Segments } from "../../ui/fields";
import { Waiting } from "../../ui/states";
import { idOf, namesOf, partOf } from "../document/parts";
import { useEditor } from "../editor";
import { useTrial } from "./useTrial";

const Trial = lazy(() => import("./Trial"));

const TABS = { edit: "Edit", try: "Try" };
export type Tab = keyof typeof TABS;

const GROUPS = { agent: "Agents", server: "Tool servers", tool: "Built-in tools" };

interface Props {
  tab: Tab;
  onTab: (tab: Tab) => void;
  /** On a narrow screen the panel covers the view until it is closed. */
  onClose: () => void;
  onActiveAgents: (names: string[]) => void;
  children: ReactNode;
}

export function SidePanel({ tab, onTab, onClose, onActiveAgents, children }: Props) {
  // The conversation goes on behind the other tab.
  const [hasTried, setTried] = useState(false);
  if (tab === "try" && !hasTried) setTried(true);
  const [trial, setTrial] = useTrial(useProject().project);
  const agents = namesOf(useEditor().file, "agent");
  const agent = agents.find((name) => name === trial.agent);

  function begin(agent: string | undefined) {
    setTrial({ turn: trial.turn + 1, agent });
    onActiveAgents([]);
  }

  return (
    <aside className="builder-panel" aria-label="Panel">
      <div className="builder-bar">
        <Segments label="Panel" options={TABS} value={tab} onChange={onTab} />
        {tab === "edit" ? (
          <PartPicker />
        ) : (
          <>
            <select
              className="grow"
              aria-label="Talk to"
              value={agent ?? ""}
              onChange={({ target }) => begin(target.value)}
            >
              <option value="">The whole team</option>
              {agents.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <IconButton icon={SquarePen} label="Start over" onPress={() => begin(agent)} />
          </>
        )}
        <span className="narrow-only">
          <IconButton icon={X} label="Close the panel" onPress={onClose} />
        </span>
      </div>
      <div className="builder-tab" hidden={tab !== "edit"}>
        {children}
      </div>
      {hasTried && (
        <div className="builder-tab" hidden={tab !== "try"}>
          <Suspense fallback={<Waiting />}>
            <Trial
              key={trial.turn}
              agent={agent}
              session={trial.session}
              onSession={(session) => setTrial({ ...trial, session })}
              onActiveAgents={onActiveAgents}
            />
          </Suspense>
        </div>
      )}
    </aside>
  );
}

function PartPicker() {
  const { parts, selected, select } = useEditor();
  return (
    <select
      className="grow"
      aria-label="What to edit"
      value={selected ? idOf(selected) : ""}
      onChange={({ target }) => select(target.value ? partOf(target.value) : undefined)}
    >
      <option value="">Project settings</option>
      {Object.entries(GROUPS).map(([kind, label]) => {
        const members = parts.filter((part) => part.kind === kind);
        return (
          members.length > 0 && (
            <optgroup key={kind} label={label}>
              {members.map((part) => (
                <option key={part.name} value={idOf(part)}>
                  {part.name}
                </option>
              ))}
            </optgroup>
          )
        );
      })}
    </select>
  );
}
