import { useMutation, useQuery } from "@tanstack/react-query";
import { Square } from "lucide-react";
import { useState } from "react";
import { useParams } from "react-router";
import { api, body, type Schemas } from "../../api/client";
import { useProject } from "../../app/project";
import { Badge, StatusBadge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { Figures } from "../../ui/facts";
import { money, plural } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/states";
import { Table, type Column } from "../../ui/Table";
import { Opener, Progress, WayBack } from "../parts";
import { FOLLOW_MS, isRunning } from "../queries";
import { WordsDialog } from "./WordsDialog";

type Conversation = Schemas["ReplayedConversation"];

function costOf({ turns }: Conversation, side: "before" | "after"): string {
  const costs = turns.flatMap((turn) => turn[side].cost ?? []);
  return money(costs.length > 0 && costs.length === turns.length ? costs.reduce((sum, cost) => sum + cost) : null);
}

export default function ReplayPage() {
  const { project } = useProject();
  const id = useParams().replay ?? "";
  const params = { path: { project, id } };
  const query = useQuery({
    queryKey: [project, "replays", id],
    queryFn: () => body(api.GET("/api/v1/projects/{project}/replays/{id}", { params })),
    refetchInterval: ({ state }) => isRunning(state.data) && FOLLOW_MS,
  });
  const cancel = useMutation({
    mutationFn: () => api.POST("/api/v1/projects/{project}/replays/{id}/cancel", { params }),
    onSuccess: () => query.refetch(),
  });
  const [opened, setOpened] = useState<Conversation>();
  const columns: Column<Conversation>[] = [
    {
      header: "Conversation",
      cell: (row) =>
        row.turns.length > 0 ? (
          <Opener onPress={() => setOpened(row)}>{`Conversation ${row.number}`}</Opener>
        ) : (
          `Conversation ${row.number}`
        ),
    },
    { header: "What changed", kind: "fills", cell: (row) => <Changes conversation={row} /> },
    { header: "Turns", kind: "number", wideOnly: true, cell: ({ turns }) => turns.length },
    {
      header: "Cost",
      kind: "number",
      wideOnly: true,
      cell: (row) => `${costOf(row, "before")} → ${costOf(row, "after")}`,
    },
  ];
  return (
    <Page
      title={query.data ? `Replay against revision ${query.data.revision}` : "Replay"}
      before={<WayBack />}
      after={query.data && <StatusBadge status={query.data.status} />}
      actions={
        isRunning(query.data) && (
          <Button icon={Square} isPending={cancel.isPending} onPress={() => cancel.mutate()}>
            Cancel
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {(replay) =>
          replay.total === 0 ? (
            <Empty title="There was nothing to replay">
              An editor who is not a reviewer replays only their own conversations and the project’s tasks.
            </Empty>
          ) : (
            <>
              {isRunning(replay) && <Progress {...replay} />}
              {query.isRefetchError && <Notice tone="bad">This is the last known state. {query.error.message}</Notice>}
              <p className="muted">
                Of {plural(replay.done, "conversation")}. Any difference in an answer counts: replay the live revision
                to see how much of it is noise.
              </p>
              <Figures
                of={{
                  "Answer changed": replay.answersChanged,
                  "Route changed": replay.routesChanged,
                  "No recording": replay.unrecorded,
                  "Not replayed": replay.errors,
                  "Cost before": money(replay.costBefore),
                  "Cost after": money(replay.costAfter),
                }}
              />
              {replay.conversations.length > 0 && (
                <Table
                  label="Conversations"
                  columns={columns}
                  rows={replay.conversations}
                  keyOf={({ number }) => number}
                />
              )}
            </>
          )
        }
      </Loaded>
      {opened && <WordsDialog replay={id} conversation={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}

function Changes({ conversation: { turns, error } }: { conversation: Conversation }) {
  const tools = [...new Set(turns.flatMap(({ unrecorded }) => unrecorded))];
  const answer = turns.some(({ answerChanged }) => answerChanged);
  const route = turns.some(({ routeChanged }) => routeChanged);
  return (
    <span className="row wrap">
      {answer && <Badge tone="accent">answer</Badge>}
      {route && <Badge tone="accent">route</Badge>}
      {tools.length > 0 && <Badge tone="warning">no recording: {tools.join(", ")}</Badge>}
      {error && <span className="field-error prose">{error}</span>}
      {!answer && !route && !error && tools.length === 0 && <span className="muted">Nothing</span>}
    </span>
  );
}
