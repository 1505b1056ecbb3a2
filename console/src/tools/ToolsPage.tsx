import { useQuery } from "@tanstack/react-query";
import { Plug, Wrench } from "lucide-react";
import { liveRevisionQuery } from "../api/queries";
import { pageOf, useProject } from "../app/project";
import { Badge } from "../ui/Badge";
import { ButtonLink } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { ServerSection, type DeclaredServer } from "./ServerSection";

interface DeclaredSet {
  enabled?: boolean;
  tools: string[];
  roles?: string[] | null;
}

interface Declared {
  toolServers?: Record<string, DeclaredServer> | null;
  toolSets?: Record<string, DeclaredSet> | null;
}

export default function ToolsPage() {
  const { project, live } = useProject();
  const revision = useQuery({ ...liveRevisionQuery(project), enabled: live !== undefined });
  return (
    <Page title="Tools">
      {live === undefined ? (
        <Empty icon={Wrench} title="Nothing is live yet">
          Release the project in the Builder first.
        </Empty>
      ) : (
        <Loaded query={revision}>
          {({ spec }) => {
            const { toolServers, toolSets } = spec as Declared;
            return (
              <>
                {Object.entries(toolServers ?? {}).map(([name, declared]) => (
                  <ServerSection key={`${project}/${name}`} name={name} declared={declared} />
                ))}
                <ServerSection key={project} />
                <Published sets={Object.entries(toolSets ?? {})} />
              </>
            );
          }}
        </Loaded>
      )}
    </Page>
  );
}

function Published({ sets }: { sets: [string, DeclaredSet][] }) {
  const { project } = useProject();
  const columns: Column<[string, DeclaredSet]>[] = [
    { header: "Set", cell: ([name]) => <strong>{name}</strong> },
    { header: "Tools", kind: "fills", cell: ([, { tools }]) => tools.join(", ") },
    { header: "For", wideOnly: true, cell: ([, { roles }]) => roles?.join(", ") || "Every member" },
    {
      header: "Connect",
      kind: "actions",
      cell: ([name, { enabled }]) =>
        enabled === false ? (
          <Badge>disabled</Badge>
        ) : (
          <ButtonLink variant="quiet" icon={Plug} to={`${pageOf(project, "connect")}?server=${name}`}>
            Connect <span className="unseen">to {name}</span>
          </ButtonLink>
        ),
    },
  ];
  return (
    <Section title="Published" hint="Each tool set is an MCP server, whose calls follow this project’s rules.">
      {sets.length > 0 ? (
        <Table label="Tool sets" columns={columns} rows={sets} keyOf={([name]) => name} />
      ) : (
        <div className="card">
          <Empty title="No tools are published">In the builder, the project’s More settings have its tool sets.</Empty>
        </div>
      )}
    </Section>
  );
}
