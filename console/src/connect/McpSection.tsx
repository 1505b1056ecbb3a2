import { useState } from "react";
import { CopyButton } from "../ui/Button";
import { Segments, SelectField } from "../ui/fields";
import { Section } from "../ui/Page";
import { MCP_CLIENTS, mcpSettings, type McpClient } from "./snippets";

export function McpSection({ project, agents }: { project: string; agents: string[] }) {
  const [client, setClient] = useState<McpClient>("claude");
  const [server, setServer] = useState(project);
  const { file, text } = mcpSettings(client, location.origin, server);
  return (
    <Section title="MCP" hint="Each agent is a tool.">
      <div className="card stack">
        <SelectField label="Agents" value={server} onChange={setServer}>
          <option value={project}>All: {agents.join(", ")}</option>
          {agents.map((agent) => (
            <option key={agent} value={`${project}/${agent}`}>
              Only {agent}
            </option>
          ))}
        </SelectField>
        <div className="row">
          <div className="grow">
            <Segments label="Client" options={MCP_CLIENTS} value={client} onChange={setClient} />
          </div>
          <CopyButton text={text} label="Copy the settings" />
        </div>
        <pre>{text}</pre>
        <p className="muted">
          Put this in <code>{file}</code>, with a key of yours
          {client === "claude" && " and the path of the rookery script in your checkout"}.
        </p>
      </div>
    </Section>
  );
}
