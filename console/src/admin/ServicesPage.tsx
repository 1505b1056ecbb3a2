import { useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../api/client";
import { Badge } from "../ui/Badge";
import { Time } from "../ui/facts";
import { plural } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import "./admin.css";

const COLUMNS: Column<Schemas["Migration"]>[] = [
  { header: "Version", cell: ({ version }) => version },
  { header: "Description", kind: "fills", cell: ({ description }) => description },
  { header: "Applied", wideOnly: true, cell: ({ appliedAt }) => <Time at={appliedAt} /> },
  {
    header: "Result",
    cell: ({ succeeded }) => (succeeded ? <Badge tone="good">applied</Badge> : <Badge tone="bad">failed</Badge>),
  },
];

export default function ServicesPage() {
  const services = useQuery({
    queryKey: ["/services", "migrations"],
    queryFn: async () => (await body(api.GET("/api/v1/services"))).items,
    refetchInterval: 5000,
  });
  return (
    <Page title="Services">
      <p className="muted">One replica of each is asked. A service brings its database up to date when it starts.</p>
      {services.isRefetchError && <Notice tone="bad">This is the last known state. {services.error.message}</Notice>}
      <Loaded query={services}>
        {(all) => (
          <div className="stack">
            {all.map((service) => (
              <Service key={service.name} service={service} />
            ))}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Service({ service: { name, ready, migrations } }: { service: Schemas["ServiceStatus"] }) {
  const failed = migrations.filter(({ succeeded }) => !succeeded).length;
  const version = migrations.findLast(({ succeeded }) => succeeded)?.version;
  return (
    <section className="card stack tight" aria-label={name}>
      <div className="row wrap">
        <h2 className="grow">{name}</h2>
        {failed > 0 && <Badge tone="bad">{plural(failed, "migration")} failed</Badge>}
        <Badge tone={ready ? "good" : "bad"}>{ready ? "Ready" : "Not ready"}</Badge>
      </div>
      {migrations.length > 0 ? (
        <details>
          <summary className="muted">
            Schema version {version ?? "none"} · {plural(migrations.length - failed, "migration")} applied
          </summary>
          <div className="admin-more">
            <Table
              label={`Migrations of ${name}`}
              columns={COLUMNS}
              rows={migrations.toReversed()}
              keyOf={({ version, appliedAt }) => version + appliedAt}
            />
          </div>
        </details>
      ) : (
        <p className="muted">{ready ? "It has no database." : "It does not answer, or cannot reach what it needs."}</p>
      )}
    </section>
  );
}
