import { Gauge } from "lucide-react";
import { Link } from "react-router";
import { api, type Schemas } from "../../api/client";
import { usePaged } from "../../api/paging";
import { pageOf, useProject } from "../../app/project";
import { Time } from "../../ui/facts";
import { Empty, Loaded, More } from "../../ui/states";
import { Table, type Column } from "../../ui/Table";
import { points } from "../wording";

export function OnlineScores({ suite, isSampling }: { suite: string; isSampling: boolean }) {
  const { project, may } = useProject();
  const scores = usePaged(
    [project, "evals", suite, "scores"],
    (cursor) =>
      api.GET("/api/v1/projects/{project}/evals/{suite}/scores", {
        params: { path: { project, suite }, query: { cursor } },
      }),
    { refetchInterval: isSampling && 10_000 },
  );
  const columns: Column<Schemas["OnlineScore"]>[] = [
    { header: "When", cell: ({ at }) => <Time at={at} /> },
    { header: "Revision", kind: "number", wideOnly: true, cell: ({ revision }) => revision },
    { header: "Score", kind: "number", cell: ({ score }) => points(score) },
    {
      header: "Agent",
      kind: "fills",
      cell: ({ agent, error }) => (
        <>
          {agent} <span className="field-error prose">{error}</span>
        </>
      ),
    },
    {
      header: "Links",
      kind: "actions",
      cell: ({ run, judgeRun }) =>
        may.reviewer && (
          <span className="row">
            <Link to={pageOf(project, "runs", run)}>Run</Link>
            {judgeRun && <Link to={pageOf(project, "runs", judgeRun)}>Reason</Link>}
          </span>
        ),
    },
  ];
  return (
    <>
      <Loaded
        query={scores}
        empty={
          <Empty icon={Gauge} title="No real run has been scored">
            {isSampling
              ? "Scores come as people use the live revision."
              : "Set a share of runs under Online scoring in the settings."}
          </Empty>
        }
      >
        {(rows) => (
          <div className="stack">
            {!may.reviewer && (
              <p className="muted">The runs and the judge’s reasons hold users’ words, so they are for reviewers.</p>
            )}
            <Table label="Online scores" columns={columns} rows={rows} keyOf={({ run }) => run} />
          </div>
        )}
      </Loaded>
      <More query={scores} />
    </>
  );
}
