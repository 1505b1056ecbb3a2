import { useMutation } from "@tanstack/react-query";
import { Send, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "../api/client";
import { usePaged } from "../api/paging";
import { Button, IconButton } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Time } from "../ui/facts";
import { Section } from "../ui/Page";
import { Loaded, More } from "../ui/states";
import { Table, type Column } from "../ui/Table";

type Letter = Schemas["DeadLetter"];

const POLL_MS = 5000;

const KINDS: Record<string, string> = {
  results: "A task's result",
  webhook: "A request's webhook",
  hook: "A hook's report",
  alert: "An eval alert",
  "trigger-webhook": "A trigger's result, by webhook",
  "trigger-topic": "A trigger's result, to a topic",
  "trigger-mailbox": "A trigger's result, by mail",
};

export function DeadLetters({ project }: { project: string }) {
  const letters = usePaged(
    [project, "dead-letters"],
    (cursor) =>
      api.GET("/api/v1/projects/{project}/dead-letters", { params: { path: { project }, query: { cursor } } }),
    { refetchInterval: POLL_MS },
  );
  const resending = useMutation({
    mutationFn: async (id: string | undefined) => {
      await (id === undefined
        ? api.POST("/api/v1/projects/{project}/dead-letters/resend", { params: { path: { project } } })
        : api.POST("/api/v1/projects/{project}/dead-letters/{id}/resend", { params: { path: { project, id } } }));
    },
    onSettled: () => letters.refetch(),
  });
  const [discarding, setDiscarding] = useState<string>();
  const columns: Column<Letter>[] = [
    { header: "What", cell: ({ kind }) => KINDS[kind] ?? kind },
    { header: "About", wideOnly: true, cell: ({ key }) => key && <code>{key}</code> },
    { header: "Last failure", kind: "fills", cell: ({ failure }) => <span title={failure}>{failure}</span> },
    { header: "Given up", wideOnly: true, cell: ({ failedAt }) => <Time at={failedAt} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: ({ id }) => (
        <>
          <IconButton icon={Send} label={`Send letter ${id} again`} onPress={() => resending.mutate(id)} />
          <IconButton icon={Trash2} label={`Discard letter ${id}`} onPress={() => setDiscarding(id)} />
        </>
      ),
    },
  ];
  return (
    <Section
      title="Dead letters"
      hint="Results and webhooks that are out of tries. Mend the cause, then send them again."
      actions={
        Boolean(letters.data?.length) && (
          <Button icon={Send} isPending={resending.isPending} onPress={() => resending.mutate(undefined)}>
            Send all again
          </Button>
        )
      }
    >
      <Loaded query={letters} empty={<p className="muted">None.</p>}>
        {(rows) => <Table label="Dead letters" columns={columns} rows={rows} keyOf={({ id }) => id} />}
      </Loaded>
      <More query={letters} />
      {discarding && (
        <FormDialog
          title={`Discard letter ${discarding}?`}
          submitLabel="Discard"
          destructive
          onClose={() => setDiscarding(undefined)}
          onSubmit={async () => {
            await api.DELETE("/api/v1/projects/{project}/dead-letters/{id}", {
              params: { path: { project, id: discarding } },
            });
            await letters.refetch();
          }}
        >
          <p>Its receiver will never get it. The run that it is about stays as it is.</p>
        </FormDialog>
      )}
    </Section>
  );
}
