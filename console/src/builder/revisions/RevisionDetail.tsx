import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useProject } from "../../app/project";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/states";
import { startedOver } from "../document/work";
import { fetchFile } from "../draft/calls";
import { isChanged } from "../draft/DraftStore";
import { useEditor } from "../editor";
import { Differences } from "./Differences";

/** Without `from`, what the revision `to` adds to nothing. */
function useFiles(from: number | undefined, to: number) {
  const { project } = useProject();
  return useQuery({
    queryKey: [project, "compared", from, to],
    queryFn: () => Promise.all([from ? fetchFile(project, from) : undefined, fetchFile(project, to)]),
    staleTime: Infinity,
  });
}

function Comparison({ from, to }: { from: number | undefined; to: number }) {
  return <Loaded query={useFiles(from, to)}>{([before, after]) => <Differences from={before} to={after} />}</Loaded>;
}

interface Props {
  revision: number;
  live: number | undefined;
  onOpened: () => void;
}

export function RevisionDetail({ revision, live, onOpened }: Props) {
  const { store, draft, saving } = useEditor();
  const [chosen, setChosen] = useState<number>();
  const [dialog, setDialog] = useState<"restore" | "open">();
  const close = () => setDialog(undefined);
  const bases = [...new Set([live ?? revision, revision - 1, 0])].filter((other) => other !== revision);
  const from = bases.find((other) => other === chosen) ?? bases[0];
  const file = useFiles(from, revision).data?.[1];
  const action = live && revision < live ? "Roll back" : "Release";

  async function open() {
    store.edit((work) => startedOver(work, file ?? work.file));
    onOpened();
  }

  return (
    <div className="builder-scroll stack">
      <div className="row wrap">
        <h2>Revision {revision}</h2>
        <select aria-label="Compared with" value={from} onChange={({ target }) => setChosen(Number(target.value))}>
          {bases.map((other) => (
            <option key={other} value={other}>
              {other === 0 ? "The whole file" : `Against revision ${other}${other === live ? " (live)" : ""}`}
            </option>
          ))}
        </select>
        <div className="actions revision-actions">
          <Button isDisabled={!file} onPress={() => (isChanged(draft) ? setDialog("open") : void open())}>
            Edit from here
          </Button>
          {revision !== live && (
            <Button onPress={() => setDialog("restore")}>
              {action} {action === "Release" ? "this" : "to this"}
            </Button>
          )}
        </div>
      </div>
      <Comparison from={from} to={revision} />
      {dialog === "restore" && (
        <FormDialog
          wide
          title={`Make revision ${revision} live?`}
          submitLabel={action}
          onSubmit={() => saving.restore(revision, live ?? 0)}
          onClose={close}
        >
          <p className="muted">New runs will use it. Those under way end on the revision that they began with.</p>
          <Comparison from={live} to={revision} />
        </FormDialog>
      )}
      {dialog === "open" && (
        <FormDialog title="Replace your draft?" submitLabel="Replace" destructive onSubmit={open} onClose={close}>
          <p>Your draft has changes. Revision {revision} takes their place.</p>
        </FormDialog>
      )}
    </div>
  );
}
