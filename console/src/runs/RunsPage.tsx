import { Activity } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { useQuery } from "@tanstack/react-query";
import { Link, useSearchParams } from "react-router";
import { api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { agentsQuery } from "../api/queries";
import { isUnderWay } from "../api/runs";
import { pageOf, useProject } from "../app/project";
import { StatusBadge } from "../ui/Badge";
import { Button, ButtonLink } from "../ui/Button";
import { Time } from "../ui/facts";
import { Segments } from "../ui/fields";
import { count, duration, money, totalTokens } from "../ui/format";
import { ErrorNotice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Empty, Loaded, More } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import { ReviewedSessions } from "./ReviewedSessions";

type Parameter = "q" | "status" | "agent" | "session" | "trigger" | "from" | "to";

const STATUSES = ["queued", "running", "waiting", "completed", "failed", "cancelled"];

export default function RunsPage() {
  const { may } = useProject();
  const [search, setSearch] = useSearchParams();
  const view = may.reviewer && search.has("review") ? "review" : "runs";
  const views = may.reviewer && (
    <Segments
      label="View"
      options={{ runs: "Runs", review: "Everybody's sessions" }}
      value={view}
      onChange={(next) => setSearch(next === "review" ? "review" : "")}
    />
  );
  return (
    <Page title="Runs" after={views}>
      {view === "review" ? <ReviewedSessions /> : <Runs />}
    </Page>
  );
}

function Runs() {
  const { project, live } = useProject();
  const { values, change } = useAddress<Parameter>();
  // The address changes in a transition, too late for a field that is being typed into.
  const [typed, setTyped] = useState(values.q ?? "");
  const agents = useQuery({ ...agentsQuery(project), enabled: live !== undefined }).data ?? [];
  const { status, agent, session, trigger, from, to } = values;
  const filter = {
    q: useDeferredValue(typed.trim()) || undefined,
    status,
    agent,
    session,
    trigger,
    since: startOf(from, 0),
    until: startOf(to, 1),
  };
  const runs = usePaged(
    [project, "runs", filter],
    (cursor) =>
      api.GET("/api/v1/projects/{project}/runs", {
        params: { path: { project }, query: { ...filter, cursor, limit: "50" } },
      }),
    { keepsPrevious: true, refetchInterval: session ? false : 5000 },
  );

  const control = (name: Parameter, label: string) => ({
    "aria-label": label,
    value: values[name] ?? "",
    onChange: (event: { target: { value: string } }) => change({ [name]: event.target.value }),
  });

  const columns: Column<Schemas["Run"]>[] = [
    {
      header: "Input",
      kind: "fills",
      cell: (run) => <Link to={pageOf(project, "runs", run.id)}>{run.title || run.id}</Link>,
    },
    { header: "Status", cell: (run) => <StatusBadge status={run.status} /> },
    { header: "Agent", wideOnly: true, cell: (run) => run.agent },
    { header: "Revision", kind: "number", wideOnly: true, cell: (run) => run.revision },
    { header: "Tokens", kind: "number", wideOnly: true, cell: (run) => count(totalTokens(run.usage)) },
    { header: "Cost", kind: "number", wideOnly: true, cell: (run) => money(run.usage.cost) },
    {
      header: "Took",
      kind: "number",
      wideOnly: true,
      cell: ({ status, createdAt, endedAt }) =>
        isUnderWay(status) || !endedAt ? "" : duration(Date.parse(endedAt) - Date.parse(createdAt)),
    },
    { header: "Began", kind: "number", cell: (run) => <Time at={run.createdAt} /> },
  ];

  return (
    <div className="stack">
      <div className="row wrap" role="search">
        <input
          type="search"
          className="search"
          aria-label="Search"
          placeholder="Search input, output, error or id"
          maxLength={200}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            change({ q: event.target.value });
          }}
        />
        <select {...control("status", "Status")}>
          <option value="">Any status</option>
          {STATUSES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <select {...control("agent", "Agent")}>
          <option value="">Any agent</option>
          {[...new Set([...agents.map(({ name }) => name), ...(agent ? [agent] : [])])].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <div className="row">
          <input type="date" {...control("from", "From day")} />
          <span className="muted">to</span>
          <input type="date" {...control("to", "To day")} />
        </div>
        {session && <Button onPress={() => change({ session: "" })}>Show other sessions too</Button>}
        {trigger && <Button onPress={() => change({ trigger: "" })}>Not only those of {trigger}</Button>}
      </div>
      {runs.data && <ErrorNotice error={runs.error} />}
      <Loaded
        query={runs}
        empty={
          Object.values(filter).some(Boolean) ? (
            <Empty title="No run fits these filters" />
          ) : (
            <Empty
              icon={Activity}
              title="No runs yet"
              action={<ButtonLink to={pageOf(project, "chat")}>Open the chat</ButtonLink>}
            >
              Each message that you send is a run. Other people's runs are theirs alone.
            </Empty>
          )
        }
      >
        {(rows) => <Table label="Runs" columns={columns} rows={rows} keyOf={(run) => run.id} />}
      </Loaded>
      <More query={runs} />
    </div>
  );
}

/** The first instant of a day of the reader's own calendar, or of one so many days later. */
function startOf(day: string | undefined, daysLater: number): string | undefined {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
