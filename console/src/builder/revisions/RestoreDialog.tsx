import { useState, type ReactNode } from "react";
import type { Revision } from "../../api/revisions";
import { useProject } from "../../app/project";
import { FormDialog } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";
import { useEditor } from "../editor";
import { Gates, shutGates } from "./Gates";

interface Props {
  revision: Revision;
  live: number | undefined;
  action: string;
  onClose: () => void;
  children: ReactNode;
}

export function RestoreDialog({ revision, live, action, onClose, children }: Props) {
  const { may } = useProject();
  const { saving } = useEditor();
  const [reason, setReason] = useState("");
  const isShut = shutGates(revision).length > 0;
  const overrides = isShut && may.owner;
  return (
    <FormDialog
      wide
      title={`Make revision ${revision.revision} live?`}
      submitLabel={overrides ? "Override and release" : action}
      destructive={overrides}
      onSubmit={() => saving.restore(revision.revision, live ?? 0, overrides ? reason.trim() : undefined)}
      onClose={onClose}
    >
      <p className="muted">New runs will use it. Those under way end on the revision that they began with.</p>
      <Gates revision={revision} />
      {overrides && (
        <TextField
          label="Reason for the override"
          required
          pattern=".*\S.*"
          hint="It goes on the audit record."
          value={reason}
          onChange={setReason}
        />
      )}
      {isShut && !may.owner && <p>Only an owner can override a gate.</p>}
      {children}
    </FormDialog>
  );
}
