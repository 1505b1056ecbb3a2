import { Search } from "lucide-react";
import { useState } from "react";
import { Badge } from "../ui/Badge";
import { Empty } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { faultsOf } from "./document/faults";
import { textOf, type JsonObject } from "./document/json";
import { linksFrom } from "./document/links";
import { agentOf, idOf, summaryOf, type Part, type Summary } from "./document/parts";
import { useEditor } from "./editor";
import { FaultBadge, PartIcon } from "./marks";

type Row = Part & Summary;

function targetsOf(file: JsonObject, { kind, name }: Part): string {
  return kind === "agent" ? [...new Set(linksFrom(file, name).map(({ to }) => to.name))].join(", ") : "";
}

export function ListView({ activeAgents }: { activeAgents: string[] }) {
  const { file, parts, faults, selected, select } = useEditor();
  const [search, setSearch] = useState("");
  const rows = parts
    .map((part): Row => ({ ...part, ...summaryOf(file, part) }))
    .filter(({ name, detail }) => `${name} ${detail}`.toLowerCase().includes(search.trim().toLowerCase()));
  const columns: Column<Row>[] = [
    {
      header: "Name",
      cell: (row) => (
        <div className="row">
          <button
            type="button"
            className="part-name row"
            aria-current={selected && idOf(selected) === idOf(row)}
            onClick={() => select({ kind: row.kind, name: row.name })}
          >
            <PartIcon type={row.type} /> {row.name}
          </button>
          {row.isEntry && <Badge>entry</Badge>}
          {row.isDisabled && <Badge>off</Badge>}
          {row.kind === "agent" && activeAgents.includes(row.name) && <Badge tone="good">at work</Badge>}
          <FaultBadge faults={faultsOf(faults, row)} />
        </div>
      ),
    },
    { header: "About", kind: "fills", cell: ({ detail }) => <span className="muted">{detail}</span> },
    {
      header: "Model",
      wideOnly: true,
      cell: ({ type, name }) =>
        type === "llm" && (textOf(agentOf(file, name).model) || <span className="muted">default</span>),
    },
    {
      header: "Connected to",
      wideOnly: true,
      cell: (row) => <div className="part-targets clipped">{targetsOf(file, row)}</div>,
    },
  ];
  return (
    <div className="builder-scroll stack">
      <input
        type="search"
        aria-label="Find an agent, tool or server"
        placeholder="Find an agent, tool or server"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {rows.length > 0 ? (
        <Table label="The team" columns={columns} rows={rows} keyOf={idOf} />
      ) : (
        <Empty icon={Search} title={parts.length > 0 ? "Nothing matches" : "No agents yet"} />
      )}
    </div>
  );
}
