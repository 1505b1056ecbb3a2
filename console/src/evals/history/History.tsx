import { useQuery } from "@tanstack/react-query";
import { ChartLine } from "lucide-react";
import { Link } from "react-router";
import { api } from "../../api/client";
import { allPages } from "../../api/paging";
import { PAGE_LIMIT } from "../../api/queries";
import { pageOf, useProject } from "../../app/project";
import { Badge } from "../../ui/Badge";
import { plural } from "../../ui/format";
import { ErrorNotice } from "../../ui/Notice";
import { Empty, Loaded, More } from "../../ui/states";
import { Table, type Column } from "../../ui/Table";
import { percent } from "../../usage/groups";
import { useHistory } from "../queries";
import { points } from "../wording";
import { pointsOf, type Point } from "./points";
import { ScoreCharts } from "./ScoreCharts";

export default function History({ suite, minScore }: { suite: string; minScore?: number }) {
  const { project, live } = useProject();
  const history = useHistory(project, suite);
  const ratings = useQuery({
    queryKey: [project, "ratings"],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/api/v1/projects/{project}/ratings", {
          params: { path: { project }, query: { cursor, limit: PAGE_LIMIT } },
        }),
      ),
  });
  const columns: Column<Point>[] = [
    {
      header: "Revision",
      kind: "fills",
      cell: ({ revision, run }) => (
        <span className="row">
          {run ? (
            <Link to={pageOf(project, "evals", suite, "runs", run.id)}>Revision {revision}</Link>
          ) : (
            `Revision ${revision}`
          )}
          {revision === live && <Badge tone="good">live</Badge>}
          {run?.alert && <Badge tone="warning">alert</Badge>}
        </span>
      ),
    },
    { header: "Score", kind: "number", cell: ({ run }) => points(run?.score) },
    { header: "Pass rate", kind: "number", cell: ({ run }) => percent(run?.passRate ?? undefined) },
    { header: "Suite version", kind: "number", cell: ({ run }) => run?.version ?? "–" },
    {
      header: "Online score",
      kind: "number",
      cell: ({ online }) =>
        online ? `${points(online.score)} of ${plural(online.judged - online.errors, "run")}` : "–",
    },
    { header: "Thumbs", kind: "number", cell: ({ thumbs }) => (thumbs ? `${thumbs.up} up, ${thumbs.down} down` : "–") },
  ];
  const data = history.data && pointsOf(history.data, ratings.data ?? [], !history.hasNextPage);
  return (
    <>
      <ErrorNotice error={ratings.error} />
      <Loaded
        query={{ ...history, data }}
        empty={
          <Empty icon={ChartLine} title="No scores yet">
            Run the suite on a revision.
          </Empty>
        }
      >
        {(all) => (
          <>
            <ScoreCharts all={all} minScore={minScore} />
            <Table
              label="Scores by revision"
              columns={columns}
              rows={all.toReversed()}
              keyOf={({ revision }) => revision}
            />
          </>
        )}
      </Loaded>
      <More query={history} />
    </>
  );
}
