import { Activity, ChartColumn, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useNames } from "../admin/useNames";
import { api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { pageOf, useProject } from "../app/project";
import { Badge, StatusBadge } from "../ui/Badge";
import { ButtonLink, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Facts, Time } from "../ui/facts";
import { count, duration, money, totalTokens } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Empty, Loaded, More } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import type { Filter } from "./selection";

type Call = Schemas["CallRecord"];

export function Calls({ filter }: { filter: Filter }) {
  const { project } = useProject();
  const nameOf = useNames();
  const [opened, setOpened] = useState<Call>();
  const calls = usePaged([project, "usage", "calls", filter], (cursor) =>
    api.GET("/api/v1/projects/{project}/usage/calls", { params: { path: { project }, query: { ...filter, cursor } } }),
  );
  const columns: Column<Call>[] = [
    { header: "When", wideOnly: true, cell: (call) => <Time at={call.at} /> },
    { header: "Agent", cell: (call) => call.agent },
    { header: "Model", wideOnly: true, cell: (call) => call.model },
    { header: "User", kind: "fills", wideOnly: true, cell: (call) => nameOf(call.user) },
    { header: "Status", cell: (call) => <CallStatus status={call.status} /> },
    { header: "Tokens", kind: "number", cell: (call) => (call.estimated ? "≈ " : "") + count(totalTokens(call.usage)) },
    { header: "Cost", kind: "number", wideOnly: true, cell: (call) => money(call.usage.cost) },
    {
      header: "Latency",
      kind: "number",
      wideOnly: true,
      cell: (call) => (call.milliseconds == null ? "–" : duration(call.milliseconds)),
    },
    {
      header: "Details",
      kind: "actions",
      cell: (call) => <IconButton icon={ChevronRight} label="Show the call" onPress={() => setOpened(call)} />,
    },
  ];
  return (
    <>
      <Loaded
        query={calls}
        empty={
          <Empty icon={ChartColumn} title="No model calls">
            There were none in this time that match the filters.
          </Empty>
        }
      >
        {(rows) => <Table label="Model calls" columns={columns} rows={rows} keyOf={(call) => call.id} />}
      </Loaded>
      <More query={calls} />
      {opened && <CallDialog call={opened} user={nameOf(opened.user)} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** Any other status is the code of a failure. */
function CallStatus({ status }: { status: string }) {
  const isPlain = ["completed", "cancelled", "open"].includes(status);
  return isPlain ? <StatusBadge status={status} /> : <Badge tone="bad">{status}</Badge>;
}

function CallDialog({ call, user, onClose }: { call: Call; user: string; onClose: () => void }) {
  const { project, me, may } = useProject();
  const { usage } = call;
  const isOwn = [`user:${me.id}`, `administrator:${me.id}`].includes(call.user);
  const isOfSuite = call.user === "eval:suites";
  const mayReadRun = isOfSuite ? may.editor : isOwn || may.reviewer || call.user.startsWith("task:");
  return (
    <Dialog title="Model call" onClose={onClose}>
      <Facts
        of={{
          Time: new Date(call.at).toLocaleString(),
          Status: <CallStatus status={call.status} />,
          Agent: call.agent,
          Model: call.model,
          Provider: call.operatorPays ? "The operator's" : undefined,
          User: user,
          "Input tokens": count(usage.inputTokens),
          "Read from cache": usage.cachedTokens ? count(usage.cachedTokens) : undefined,
          "Written to cache": usage.cacheWriteTokens ? count(usage.cacheWriteTokens) : undefined,
          "Output tokens": count(usage.outputTokens),
          "Of that, reasoning": usage.reasoningTokens ? count(usage.reasoningTokens) : undefined,
          Cost: usage.cost == null ? "The model has no price" : money(usage.cost),
          Latency: call.milliseconds == null ? undefined : duration(call.milliseconds),
          Run: <code>{call.run}</code>,
        }}
      />
      {call.estimated && <Notice>The provider did not say what the call took, so its tokens are estimated.</Notice>}
      {mayReadRun ? (
        <div className="actions">
          <ButtonLink variant="primary" icon={Activity} to={pageOf(project, "runs", call.run)}>
            Open the run
          </ButtonLink>
        </div>
      ) : (
        <p className="muted">Only {isOfSuite ? "editors" : "its user and reviewers"} can open the run.</p>
      )}
    </Dialog>
  );
}
