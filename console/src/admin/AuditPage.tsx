import { ChevronRight, RefreshCw, ScrollText, X } from "lucide-react";
import { use, useState } from "react";
import { Link } from "react-router";
import { api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { ProjectContext } from "../app/project";
import { Button, ButtonLink, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Facts, Time } from "../ui/facts";
import { FilterInput } from "../ui/FilterInput";
import { Page } from "../ui/Page";
import { Empty, Loaded, More } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import "./admin.css";
import { shortened } from "./text";
import { useNames } from "./useNames";

type Entry = Schemas["AuditEntry"];
type Parameter = "q" | "action" | "actor" | "target" | "project" | "since" | "until";

/** A project's record or, outside a project, the whole instance's. */
export default function AuditPage() {
  const project = use(ProjectContext)?.project;
  const { values, linkTo, change } = useAddress<Parameter>();
  const nameOf = useNames();
  const [opened, setOpened] = useState<Entry>();
  const { q, action, actor, target, since, until } = values;
  const entries = usePaged(
    [project, "audit", values],
    (cursor) => {
      const query = { q, action, actor, target, since, until, cursor };
      return project
        ? api.GET("/api/v1/projects/{project}/audit", { params: { path: { project }, query } })
        : api.GET("/api/v1/audit", { params: { query: { ...query, project: values.project } } });
    },
    { keepsPrevious: true },
  );
  const isFiltered = Object.keys(values).length > 0;
  const bound = (name: Parameter) => ({
    value: values[name] ?? "",
    onChange: (value: string) => change({ [name]: value }),
    maxLength: 512,
  });

  const projectColumn: Column<Entry> = {
    header: "Project",
    wideOnly: true,
    cell: ({ project }) => project && <Link to={linkTo({ project })}>{project}</Link>,
  };
  const columns: Column<Entry>[] = [
    { header: "When", cell: ({ at }) => <Time at={at} /> },
    ...(project ? [] : [projectColumn]),
    {
      header: "Actor",
      wideOnly: true,
      cell: ({ actor }) => (
        <Link className="admin-actor clipped" title={actor} to={linkTo({ actor })}>
          {nameOf(actor)}
        </Link>
      ),
    },
    { header: "Action", cell: ({ action }) => <Link to={linkTo({ action })}>{action}</Link> },
    {
      header: "Target and details",
      kind: "fills",
      wideOnly: true,
      cell: ({ target, details }) => (
        <>
          {shortened(target ?? "")}{" "}
          <span className="muted admin-after">
            {Object.entries(details)
              .map((pair) => pair.join(": "))
              .join(", ")}
          </span>
        </>
      ),
    },
    {
      header: "More",
      kind: "actions",
      cell: (entry) => <IconButton icon={ChevronRight} label="Show the record" onPress={() => setOpened(entry)} />,
    },
  ];
  return (
    <Page
      title={project ? "Audit log" : "Audit log of the instance"}
      actions={
        <Button icon={RefreshCw} isPending={entries.isRefetching} onPress={() => void entries.refetch()}>
          Refresh
        </Button>
      }
    >
      <div className="row wrap admin-filters" role="search" aria-label="Filters">
        <FilterInput label="Search whole words" placeholder="Search" {...bound("q")} />
        <FilterInput label="Action" placeholder="Action: key.*" {...bound("action")} />
        <FilterInput label="Actor" placeholder="Actor: user:ann" {...bound("actor")} />
        {project ? (
          <FilterInput label="Target" {...bound("target")} />
        ) : (
          <FilterInput label="Project" {...bound("project")} />
        )}
        <label className="row muted">
          Since <FilterInput type="date" label="Since" max="9999-12-31" {...bound("since")} />
        </label>
        <label className="row muted">
          Before <FilterInput type="date" label="Before" max="9999-12-31" {...bound("until")} />
        </label>
        {isFiltered && (
          <ButtonLink variant="quiet" icon={X} to="?">
            Clear
          </ButtonLink>
        )}
      </div>
      <Loaded
        query={entries}
        empty={<Empty icon={ScrollText} title={isFiltered ? "No record matches" : "Nothing is on record yet"} />}
      >
        {(rows) => <Table label="Audit records" columns={columns} rows={rows} keyOf={({ id }) => id} />}
      </Loaded>
      <More query={entries} />
      {opened && (
        <Dialog title={opened.action} onClose={() => setOpened(undefined)}>
          <Facts
            of={{
              Time: new Date(opened.at).toLocaleString(),
              Project: opened.project,
              Actor: opened.actor,
              Target: opened.target,
            }}
          />
          {Object.keys(opened.details).length > 0 && (
            <div className="card">
              <Facts of={opened.details} />
            </div>
          )}
        </Dialog>
      )}
    </Page>
  );
}
