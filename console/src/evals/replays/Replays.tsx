import { Repeat } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { api, body, type Schemas } from "../../api/client";
import { usePaged } from "../../api/paging";
import { WITHOUT_WAITING } from "../../api/runs";
import { pageOf, useProject } from "../../app/project";
import { StatusBadge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Time } from "../../ui/facts";
import { TextField } from "../../ui/fields";
import { Notice } from "../../ui/Notice";
import { Section } from "../../ui/Page";
import { Empty, Loaded, More } from "../../ui/states";
import { Table, type Column } from "../../ui/Table";
import { isRunning } from "../queries";
import { RevisionField, useLatestRevision } from "../RevisionField";

export function Replays() {
  const { project } = useProject();
  const replays = usePaged(
    [project, "replays"],
    (cursor) => api.GET("/api/v1/projects/{project}/replays", { params: { path: { project }, query: { cursor } } }),
    { pollsWhile: (items) => items.some(isRunning) },
  );
  const [isStarting, setStarting] = useState(false);
  const sum = (header: string, key: "answersChanged" | "routesChanged" | "unrecorded"): Column<Schemas["Replay"]> => ({
    header,
    kind: "number",
    wideOnly: true,
    cell: (replay) => (replay.status === "completed" ? `${replay[key]} of ${replay.total}` : "–"),
  });
  const columns: Column<Schemas["Replay"]>[] = [
    {
      header: "Against",
      kind: "fills",
      cell: ({ id, revision }) => <Link to={pageOf(project, "evals", "replays", id)}>Revision {revision}</Link>,
    },
    { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
    sum("Answer changed", "answersChanged"),
    sum("Route changed", "routesChanged"),
    sum("No recording", "unrecorded"),
    { header: "Started", cell: ({ createdAt }) => <Time at={createdAt} /> },
  ];
  return (
    <Section
      title="Replays"
      hint="A replay says the latest real conversations again to a draft, and shows what changes. No tool is called."
      actions={
        <Button icon={Repeat} onPress={() => setStarting(true)}>
          New replay
        </Button>
      }
    >
      <Loaded query={replays} empty={<Empty icon={Repeat} title="No replays yet" />}>
        {(rows) => <Table label="Replays" columns={columns} rows={rows} keyOf={({ id }) => id} />}
      </Loaded>
      <More query={replays} />
      {isStarting && <ReplayDialog onClose={() => setStarting(false)} />}
    </Section>
  );
}

function ReplayDialog({ onClose }: { onClose: () => void }) {
  const { project, may } = useProject();
  const navigate = useNavigate();
  const latest = useLatestRevision();
  const [chosen, setChosen] = useState<number>();
  const [conversations, setConversations] = useState("20");
  const revision = chosen ?? latest;

  async function start() {
    const { id } = await body(
      api.POST("/api/v1/projects/{project}/replays", {
        params: { path: { project } },
        headers: WITHOUT_WAITING,
        body: { revision, conversations: Number(conversations) },
      }),
    );
    await navigate(pageOf(project, "evals", "replays", id));
  }

  return (
    <FormDialog title="New replay" submitLabel="Start" onSubmit={start} onClose={onClose}>
      <RevisionField value={revision} onChange={setChosen} />
      <TextField
        label="Conversations"
        type="number"
        required
        min={1}
        max={200}
        hint="The latest, up to 200. Their model calls count against the project’s budgets."
        value={conversations}
        onChange={setConversations}
      />
      <Notice>
        {may.reviewer
          ? "As a reviewer you replay everybody’s conversations. Each reading goes on the audit record."
          : "You are not a reviewer, so only your own conversations and the project’s tasks are replayed."}
      </Notice>
    </FormDialog>
  );
}
