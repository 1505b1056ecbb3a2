import { useState } from "react";
import { CopyButton } from "../ui/Button";
import { Segments, SelectField } from "../ui/fields";
import { Section } from "../ui/Page";
import { useAddress } from "../ui/useAddress";
import { MCP_CLIENTS, mcpSettings, type McpClient } from "./snippets";

export function McpSection({ project, agents, sets }: { project: string; agents: string[]; sets: string[] }) {
  const [client, setClient] = useState<McpClient>("claude");
  const address = useAddress<"server">();
  const choices = [
    ...(agents.length > 0 ? [{ name: "", label: `All agents: ${agents.join(", ")}` }] : []),
    ...agents.map((name) => ({ name, label: `The agent ${name}` })),
    ...sets.map((name) => ({ name, label: `The tool set ${name}` })),
  ];
  const chosen = (choices.find(({ name }) => name === address.values.server) ?? choices[0])?.name ?? "";
  const { file, text } = mcpSettings(client, location.origin, chosen ? `${project}/${chosen}` : project);
  return (
    <Section title="MCP" hint="A server offers agents as tools, or a set of the project’s tools.">
      <div className="card stack">
        <SelectField label="Server" value={chosen} onChange={(server) => address.change({ server })}>
          {choices.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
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
