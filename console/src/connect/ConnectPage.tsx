import { useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import { api, body, type Schemas } from "../api/client";
import { agentsQuery } from "../api/queries";
import { useProject } from "../app/project";
import { CopyButton } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { McpSection } from "./McpSection";

const DOORS = [
  {
    door: "openai",
    title: "OpenAI",
    hint: `Models for a chat front end or an SDK, at the base URL ${location.origin}/v1.`,
    addressOf: (server: string) => server,
  },
  {
    door: "a2a",
    title: "A2A",
    hint: "Agent cards, for other agents.",
    addressOf: (server: string) => `${location.origin}/a2a/${server}/.well-known/agent-card.json`,
  },
  {
    door: "agui",
    title: "AG-UI",
    hint: "Endpoints for an application’s own chat.",
    addressOf: (server: string) => `${location.origin}/agui/${server}`,
  },
] as const;

export default function ConnectPage() {
  const { project } = useProject();
  const agents = useQuery(agentsQuery(project));
  const sets = useQuery({
    queryKey: [project, "tool sets"],
    queryFn: async () =>
      (await body(api.GET("/api/v1/projects/{project}/tool-sets", { params: { path: { project } } }))).items,
  });
  return (
    <Page title="Connect">
      <Loaded query={agents}>
        {(cards) => (
          <Loaded query={sets}>{(all) => <Doors agents={cards} sets={all.map(({ name }) => name)} />}</Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Doors({ agents, sets }: { agents: Schemas["AgentCard"][]; sets: string[] }) {
  const { project } = useProject();
  const namesAt = (door: string) =>
    agents.filter(({ expose }) => expose.some((each) => each === door)).map(({ name }) => name);
  if (sets.length === 0 && agents.every(({ expose }) => expose.length === 0)) {
    return (
      <Empty icon={Plug} title="Nothing is published">
        In the builder, an agent’s More settings can expose it over MCP, OpenAI’s API, A2A and AG-UI, and the project’s
        can publish a tool set. Those that you may use then appear here.
      </Empty>
    );
  }
  return (
    <>
      {namesAt("mcp").length + sets.length > 0 && <McpSection project={project} agents={namesAt("mcp")} sets={sets} />}
      {DOORS.filter(({ door }) => namesAt(door).length > 0).map(({ door, title, hint, addressOf }) => (
        <Section key={door} title={title} hint={hint}>
          <div className="card stack">
            {namesAt(door).map((agent) => (
              <div key={agent} className="row">
                <code className="grow prose">{addressOf(`${project}/${agent}`)}</code>
                <CopyButton text={addressOf(`${project}/${agent}`)} label={`Copy ${agent} for ${title}`} />
              </div>
            ))}
          </div>
        </Section>
      ))}
    </>
  );
}
