import { ArchiveRestore, Ban, Play } from "lucide-react";
import { useState } from "react";
import { api, body, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { Button, CopyButton, IconButton } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Time } from "../ui/facts";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Empty, Loaded, More } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { useNames } from "./useNames";

type Held = Schemas["RestoredRun"];

interface Decision {
  action: "resume" | "cancel";
  /** Left out for all. */
  run?: string;
}

const WORDS = {
  resume: {
    verb: "Resume",
    effect: "A run goes on from where the dump has it. A tool that it has called since then may be called again.",
  },
  cancel: {
    verb: "Cancel",
    effect: "A run ends as cancelled, with all that it started. What its tools did stays done.",
  },
};

async function carryOut({ action, run }: Decision) {
  const choice = run ? { runs: [run] } : { all: true };
  for (;;) {
    const { runs, remaining } = await body(api.POST(`/api/v1/restored-runs/${action}`, { body: choice }));
    if (run || runs === 0 || remaining === 0) return;
  }
}

export default function RestoredRunsPage() {
  const held = usePaged(["/restored-runs"], (cursor) =>
    api.GET("/api/v1/restored-runs", { params: { query: { cursor } } }),
  );
  const [decision, setDecision] = useState<Decision>();
  const nameOf = useNames();
  const hasAny = Boolean(held.data?.length);
  const columns: Column<Held>[] = [
    { header: "Project", cell: ({ project }) => project ?? "(deleted)" },
    { header: "Agent", cell: ({ agent }) => agent },
    { header: "For", kind: "fills", wideOnly: true, cell: ({ owner }) => nameOf(owner) },
    { header: "In the dump", wideOnly: true, cell: ({ status }) => status },
    { header: "Begun", wideOnly: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: ({ run }) => (
        <>
          <CopyButton text={run} label={`Copy the id ${run}`} />
          <IconButton icon={Play} label={`Resume ${run}`} onPress={() => setDecision({ action: "resume", run })} />
          <IconButton icon={Ban} label={`Cancel ${run}`} onPress={() => setDecision({ action: "cancel", run })} />
        </>
      ),
    },
  ];
  return (
    <Page
      title="Restored runs"
      actions={
        hasAny && (
          <>
            <Button icon={Ban} onPress={() => setDecision({ action: "cancel" })}>
              Cancel all
            </Button>
            <Button icon={Play} onPress={() => setDecision({ action: "resume" })}>
              Resume all
            </Button>
          </>
        )
      }
    >
      {hasAny && (
        <Notice tone="warning">
          These runs were unfinished in the dump, and may have gone on after it. They and their sessions wait until you
          decide.
        </Notice>
      )}
      <Loaded
        query={held}
        empty={
          <Empty icon={ArchiveRestore} title="No run is held">
            After a restore from a backup, the runs that were unfinished wait here to be resumed or cancelled.
          </Empty>
        }
      >
        {(rows) => <Table label="Restored runs" columns={columns} rows={rows} keyOf={({ run }) => run} />}
      </Loaded>
      <More query={held} />
      {decision && (
        <FormDialog
          title={`${WORDS[decision.action].verb} ${decision.run ? "this run" : "all held runs"}?`}
          submitLabel={`${WORDS[decision.action].verb} ${decision.run ? "the run" : "them"}`}
          destructive={decision.action === "cancel"}
          onClose={() => setDecision(undefined)}
          onSubmit={() => carryOut(decision).finally(held.refetch)}
        >
          <p>{WORDS[decision.action].effect}</p>
        </FormDialog>
      )}
    </Page>
  );
}
