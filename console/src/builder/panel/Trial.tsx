import { SquarePen } from "lucide-react";
import { useState } from "react";
import { Conversation } from "../../chat/Conversation";
import { IconButton } from "../../ui/Button";
import { textsOf } from "../document/json";
import { agentOf, entryOf, namesOf } from "../document/parts";
import { useEditor } from "../editor";

/** A chat with the draft, which is saved as a revision before each message. */
export default function Trial({ onActiveAgents }: { onActiveAgents: (names: string[]) => void }) {
  const { file, saving } = useEditor();
  const [trial, setTrial] = useState<{ turn: number; agent?: string; session?: string }>({ turn: 0 });
  const agents = namesOf(file, "agent");
  const agent = agents.find((name) => name === trial.agent);

  function begin(agent: string | undefined) {
    setTrial({ turn: trial.turn + 1, agent });
    onActiveAgents([]);
  }

  return (
    <>
      <div className="builder-bar">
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
      </div>
      <Conversation
        key={trial.turn}
        session={trial.session}
        onSession={(session) => setTrial((trial) => ({ ...trial, session }))}
        agent={agent}
        examples={textsOf(agentOf(file, agent ?? entryOf(file) ?? "").examples)}
        revision={saving.revision}
        onActiveAgents={onActiveAgents}
      />
    </>
  );
}
