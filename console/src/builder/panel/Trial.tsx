import { Conversation } from "../../chat/Conversation";
import { objectOf, textsOf } from "../document/json";
import { agentOf, entryOf } from "../document/parts";
import { useEditor } from "../editor";

interface Props {
  /** Left out: the whole team. */
  agent: string | undefined;
  session: string | undefined;
  onSession: (session: string) => void;
  onActiveAgents: (names: string[]) => void;
}

/** A chat with the draft, which is saved as a revision before each message. */
export default function Trial({ agent, session, onSession, onActiveAgents }: Props) {
  const { file, saving } = useEditor();
  const { examples, inputSchema } = agentOf(file, agent ?? entryOf(file) ?? "");
  return (
    <Conversation
      session={session}
      onSession={onSession}
      agent={agent}
      examples={textsOf(examples)}
      takesJson={inputSchema != null && objectOf(inputSchema).type !== "string"}
      revision={saving.revision}
      onActiveAgents={onActiveAgents}
    />
  );
}
