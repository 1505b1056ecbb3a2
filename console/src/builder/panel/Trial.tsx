import { useState } from "react";
import { Conversation } from "../../chat/Conversation";
import { objectOf, textsOf } from "../document/json";
import { agentOf, entryOf } from "../document/parts";
import { useEditor } from "../editor";

interface Props {
  /** Left out: the whole team. */
  agent: string | undefined;
  onActiveAgents: (names: string[]) => void;
}

/** A chat with the draft, which is saved as a revision before each message. */
export default function Trial({ agent, onActiveAgents }: Props) {
  const { file, saving } = useEditor();
  const [session, setSession] = useState<string>();
  const { examples, inputSchema } = agentOf(file, agent ?? entryOf(file) ?? "");
  return (
    <Conversation
      session={session}
      onSession={setSession}
      agent={agent}
      examples={textsOf(examples)}
      takesJson={inputSchema != null && objectOf(inputSchema).type !== "string"}
      revision={saving.revision}
      onActiveAgents={onActiveAgents}
    />
  );
}
