import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, body } from "../api/client";
import { modelsQuery, naming } from "../api/queries";
import { useProject } from "../app/project";
import { Badge } from "../ui/Badge";
import { plural } from "../ui/format";
import type { Tone } from "../ui/Notice";
import { Section } from "../ui/Page";
import { Loaded } from "../ui/states";
import { lastSevenDays, sum, weekQuery } from "./activity";

export function Health() {
  const { live } = useProject();
  return (
    <Section title="Health">
      <div className="cards">
        <Services />
        {live !== undefined && <Models />}
        {live !== undefined && <ToolServers />}
      </div>
    </Section>
  );
}

function Card({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="card compact" aria-label={title}>
      <h3 className="list-line">{title}</h3>
      {children}
    </section>
  );
}

function Line({ name, tone, children }: { name: string; tone: Tone; children: string }) {
  return (
    <div className="list-line">
      <span className="clipped grow">{name}</span>
      <Badge tone={tone}>{children}</Badge>
    </div>
  );
}

function Services() {
  const services = useQuery({
    queryKey: ["/services", "home"],
    queryFn: () => body(api.GET("/api/v1/services")),
    refetchInterval: 15_000,
  });
  return (
    <Card title="Services">
      <Loaded query={services}>
        {({ items }) =>
          items.map(({ name, ready }) => (
            <Line key={name} name={name} tone={ready && !services.error ? "good" : "bad"}>
              {services.error ? "unknown" : ready ? "ready" : "not ready"}
            </Line>
          ))
        }
      </Loaded>
    </Card>
  );
}

/** Asking a provider how it is would cost money, so today's calls tell. */
function Models() {
  const { project, may } = useProject();
  const models = useQuery(modelsQuery(project));
  const today = useQuery(weekQuery(project)).data?.filter(({ day }) => day === lastSevenDays().at(-1)) ?? [];
  return (
    <Card title="Models">
      <Loaded query={models}>
        {({ current: { key: current }, available }) => {
          const usable = available.filter(({ isConfigured }) => isConfigured).map(({ key }) => key);
          return [...new Set([current, ...today.flatMap(({ model }) => model ?? []), ...usable])].map((name) => {
            const used = today.filter(({ model }) => model === name);
            const [calls, failed] = [sum(used, (part) => part.calls), sum(used, (part) => part.failedCalls)];
            const isMissing = available.some(({ key, isConfigured }) => key === name && !isConfigured);
            const [tone, words]: [Tone, string] = isMissing
              ? ["bad", "not set up"]
              : failed > 0
                ? [failed === calls ? "bad" : "warning", `${failed} of ${calls} failed today`]
                : calls > 0
                  ? ["good", `${plural(calls, "call")} today`]
                  : ["plain", may.editor ? "not used today" : "not used by you today"];
            return (
              <Line key={name} name={name === current ? `${name} (default)` : name} tone={tone}>
                {words}
              </Line>
            );
          });
        }}
      </Loaded>
    </Card>
  );
}

function ToolServers() {
  const { project } = useProject();
  const servers = useQuery({
    queryKey: [project, "tool servers"],
    queryFn: async () => Object.entries((await body(api.GET("/api/v1/health", naming(project)))).mcp ?? {}),
    refetchInterval: 60_000,
  });
  return (
    <Card title="Tool servers">
      <Loaded query={servers} empty={<p className="list-line muted">The project has none.</p>}>
        {(entries) =>
          entries.map(([name, { connected, toolCount }]) => (
            <Line key={name} name={name} tone={connected ? "good" : "bad"}>
              {connected ? plural(toolCount, "tool") : "out of reach"}
            </Line>
          ))
        }
      </Loaded>
    </Card>
  );
}
