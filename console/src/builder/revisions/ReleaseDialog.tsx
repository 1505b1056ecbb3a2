import { useMutation, useQuery } from "@tanstack/react-query";
import { useProject } from "../../app/project";
import { suitesQuery } from "../../evals/queries";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { plural } from "../../ui/format";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { errorsOf } from "../document/faults";
import { useEditor } from "../editor";
import { Differences } from "./Differences";

export function ReleaseDialog({ onClose }: { onClose: () => void }) {
  const { draft, file, faults, saving } = useEditor();
  const { base } = draft;
  const errors = errorsOf(faults);
  const { project } = useProject();
  const gating = useQuery(suitesQuery(project)).data?.flatMap(({ name, gate }) => (gate ? [name] : [])) ?? [];
  const release = useMutation({
    mutationFn: () => saving.release(faults),
    onSuccess: (isTaken) => isTaken && onClose(),
    meta: { showsError: true },
  });
  return (
    <Dialog wide title="Release the draft" onClose={onClose}>
      <p className="muted">
        {base.live ? `These are your changes to revision ${base.live}.` : "This is the project's first release."} New
        runs will use them, with the present values of the project's variables.
      </p>
      {gating.length > 0 && (
        <Notice tone="accent">They go live once they have passed the evals of {gating.join(", ")}.</Notice>
      )}
      {release.data === false && (
        <Notice tone="warning">
          <span role="status">
            Revision {base.live} was released while you were editing. Your changes are now on top of it. Look at them,
            and release again.
          </span>
        </Notice>
      )}
      <Differences from={base.live ? base.file : undefined} to={file} />
      {draft.work.unreadable && <Notice tone="bad">The YAML cannot be read. Mend it first.</Notice>}
      {faults.length > 0 && (
        <Notice tone={errors.length > 0 ? "bad" : "warning"}>
          {errors.length > 0
            ? `Mend ${plural(errors.length, "error")} first.`
            : "It can be released despite these warnings."}
          <ul>
            {faults.slice(0, 5).map(({ path, message }, index) => (
              <li key={index}>
                <code>{path}</code> {message}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {errors.length === 0 && <ErrorNotice error={release.error} />}
      <div className="actions">
        <Button onPress={onClose}>Cancel</Button>
        <Button
          variant="primary"
          isDisabled={errors.length > 0 || draft.work.unreadable !== undefined}
          isPending={release.isPending}
          onPress={() => release.mutate()}
        >
          Release
        </Button>
      </div>
    </Dialog>
  );
}
