import { Link } from "react-router";
import { api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { pageOf, useProject } from "../app/project";
import { Time } from "../ui/facts";
import { Notice } from "../ui/Notice";
import { Empty, Loaded, More } from "../ui/states";
import { Table, type Column } from "../ui/Table";

export function ReviewedSessions() {
  const { project } = useProject();
  const sessions = usePaged([project, "sessions", "everybody's"], (cursor) =>
    api.GET("/api/v1/projects/{project}/sessions", { params: { path: { project }, query: { owner: "*", cursor } } }),
  );
  const columns: Column<Schemas["Session"]>[] = [
    {
      header: "Session",
      kind: "fills",
      cell: ({ id, title }) => <Link to={`${pageOf(project, "runs")}?session=${id}`}>{title || id}</Link>,
    },
    { header: "User", cell: ({ user }) => user },
    { header: "Last used", kind: "number", cell: ({ updatedAt }) => <Time at={updatedAt} /> },
  ];
  return (
    <div className="stack">
      <Notice>What you read of other people's sessions goes on the audit record.</Notice>
      <Loaded query={sessions} empty={<Empty title="Nobody has a session yet" />}>
        {(rows) => <Table label="Sessions" columns={columns} rows={rows} keyOf={({ id }) => id} />}
      </Loaded>
      <More query={sessions} />
    </div>
  );
}
