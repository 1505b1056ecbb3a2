// Small views that several pages of evals share.
import { useState, type ReactNode } from "react";
import { Link } from "react-router";
import { matches } from "../admin/text";
import type { Schemas } from "../api/client";
import { pageOf, useProject } from "../app/project";
import { Badge, StatusBadge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { FilterInput } from "../ui/FilterInput";
import { count } from "../ui/format";
import { JsonTree } from "../ui/JsonTree";
import { Notice, type Tone } from "../ui/Notice";
import { Empty } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import "./evals.css";
import { isRunning, type EvalRun } from "./queries";
import { points } from "./wording";

const ROWS_AT_ONCE = 100;
const TONES: Record<Schemas["CaseResult"]["status"], Tone> = {
  pending: "plain",
  passed: "good",
  failed: "bad",
  error: "warning",
};

export function WayBack({ suite }: { suite?: string }) {
  const { project } = useProject();
  return (
    <span className="muted">
      <Link to={pageOf(project, "evals")}>Evals</Link> /{" "}
      {suite && (
        <>
          <Link to={pageOf(project, "evals", suite)}>{suite}</Link> /
        </>
      )}
    </span>
  );
}

export function CaseBadge({ result: { status, score } }: { result: Schemas["CaseResult"] }) {
  return (
    <Badge tone={TONES[status]}>
      {status}
      {score !== null && ` ${points(score)}`}
    </Badge>
  );
}

export function RunBadge({ run }: { run: EvalRun }) {
  if (isRunning(run))
    return (
      <Badge tone="accent">
        {run.done} of {run.total}
      </Badge>
    );
  if (!run.verdict) return <StatusBadge status={run.status} />;
  return run.verdict.passed ? <Badge tone="good">gate passed</Badge> : <Badge tone="bad">gate failed</Badge>;
}

export function Progress({ done, total }: { done: number; total: number }) {
  return (
    <div className="row">
      <progress className="grow" aria-label="Progress" value={done} max={total} />
      <span className="muted">
        {count(done)} of {count(total)}
      </span>
    </div>
  );
}

/** Nothing for a value that is not there. */
export function Value({ label, of }: { label: string; of: unknown }) {
  if (of == null) return null;
  return (
    <div className="stack tight" role="group" aria-label={label}>
      <span className="muted small">{label}</span>
      <JsonTree value={of} />
    </div>
  );
}

export function Unrecorded({ calls }: { calls: { tool?: string; arguments?: unknown }[] }) {
  if (calls.length === 0) return null;
  return (
    <Notice tone="warning">
      These calls had no recording, and were not made:
      <Calls calls={calls} />
    </Notice>
  );
}

export function Calls({ calls }: { calls: { tool?: string; arguments?: unknown }[] }) {
  return (
    <ul className="eval-calls">
      {calls.map((call, index) => (
        <li key={index}>
          <code>
            {call.tool} {JSON.stringify(call.arguments)}
          </code>
        </li>
      ))}
    </ul>
  );
}

/** A cell that opens its row. */
export function Opener({ onPress, children }: { onPress: () => void; children: string }) {
  return (
    <button type="button" className="eval-opener clipped" onClick={onPress}>
      {children.trim() || "(empty)"}
    </button>
  );
}

interface CaseTableProps<Row> {
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string | number;
  textsOf: (row: Row) => (string | null | undefined)[];
  /** Stands beside the search. */
  children?: ReactNode;
}

/** A search over all the cases, of which only some are drawn. */
export function CaseTable<Row>({ rows, textsOf, children, ...table }: CaseTableProps<Row>) {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const found = search ? rows.filter((row) => matches(search, textsOf(row))) : rows;
  return (
    <div className="stack">
      <div className="row wrap">
        <FilterInput className="search" label="Search cases" value={search} onChange={setSearch} />
        {children}
      </div>
      {found.length > 0 ? (
        <Table label="Cases" rows={found.slice(0, limit)} {...table} />
      ) : (
        <Empty title="No case matches" />
      )}
      {found.length > limit && (
        <Button variant="quiet" onPress={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of {count(found.length)}
        </Button>
      )}
    </div>
  );
}
