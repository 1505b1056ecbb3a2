import { Play } from "lucide-react";
import { Link } from "react-router";
import { pageOf, useProject } from "../../app/project";
import { Time } from "../../ui/facts";
import { money } from "../../ui/format";
import { Empty, Loaded, More } from "../../ui/states";
import { Table, type Column } from "../../ui/Table";
import { percent } from "../../usage/groups";
import { RunBadge } from "../parts";
import { useEvalRuns, type EvalRun } from "../queries";
import { points } from "../wording";

const CAUSES: Record<EvalRun["cause"], string> = { request: "", gate: "for the gate", baseline: "as the baseline" };

export function EvalRuns({ suite }: { suite: string }) {
  const { project } = useProject();
  const runs = useEvalRuns(project, suite);
  const columns: Column<EvalRun>[] = [
    {
      header: "Run",
      kind: "fills",
      cell: ({ id, revision, cause }) => (
        <>
          <Link to={pageOf(project, "evals", suite, "runs", id)}>Revision {revision}</Link>{" "}
          <span className="muted">{CAUSES[cause]}</span>
        </>
      ),
    },
    { header: "Status", cell: (run) => <RunBadge run={run} /> },
    { header: "Score", kind: "number", cell: ({ score }) => points(score) },
    { header: "Pass rate", kind: "number", wideOnly: true, cell: ({ passRate }) => percent(passRate ?? undefined) },
    { header: "Cost", kind: "number", wideOnly: true, cell: ({ cost }) => money(cost) },
    { header: "Suite version", kind: "number", wideOnly: true, cell: ({ version }) => version },
    { header: "Started", wideOnly: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
  ];
  return (
    <>
      <Loaded query={runs} empty={<Empty icon={Play} title="It has not been run yet" />}>
        {(rows) => <Table label="Eval runs" columns={columns} rows={rows} keyOf={({ id }) => id} />}
      </Loaded>
      <More query={runs} />
    </>
  );
}
