import { useState } from "react";
import { api, body } from "../api/client";
import { useProject } from "../app/project";
import { FormDialog } from "../ui/Dialog";
import { SelectField, TextField } from "../ui/fields";
import "./admin.css";
import { actOnAll, type BulkAction, type Outcome } from "./bulk";

const NO_FILTER = { status: "", error: "", agent: "", revision: "", since: "", until: "" };

export function BulkDialog(props: { action: BulkAction; onProgress: (outcome: Outcome) => void; onClose: () => void }) {
  const { action, onProgress, onClose } = props;
  const { project } = useProject();
  const isCancelling = action === "cancel";
  const [form, setForm] = useState({ ...NO_FILTER, status: isCancelling ? "queued" : "" });
  const bound = (name: keyof typeof form) => ({
    value: form[name],
    onChange: (value: string) => setForm({ ...form, [name]: value }),
  });

  function act() {
    const instantOf = (local: string) => (local ? new Date(local).toISOString() : undefined);
    const filter = {
      status: form.status || undefined,
      error: form.error.trim() || undefined,
      agent: form.agent.trim() || undefined,
      revision: form.revision ? Number(form.revision) : undefined,
      since: instantOf(form.since),
      until: instantOf(form.until),
    };
    const call = (cursor: string | undefined) =>
      body(
        api.POST(`/api/v1/projects/{project}/backlog/${action}`, {
          params: { path: { project } },
          body: { ...filter, cursor },
        }),
      );
    return actOnAll(action, call, onProgress);
  }
  return (
    <FormDialog
      title={isCancelling ? "Cancel tasks" : "Retry failed tasks"}
      submitLabel={isCancelling ? "Stop these tasks" : "Retry these tasks"}
      destructive={isCancelling}
      onSubmit={act}
      onClose={onClose}
    >
      <p>
        {isCancelling
          ? "Stops every task that matches, for good. People's runs are not touched."
          : "Every failed task that matches goes on under the live revision. No finished step is repeated."}
      </p>
      {isCancelling ? (
        <SelectField label="Status" {...bound("status")}>
          <option value="queued">Queued</option>
          <option value="running">Running</option>
          <option value="waiting">Waiting for a person</option>
          <option value="">Any</option>
        </SelectField>
      ) : (
        <TextField label="Error code" placeholder="Any" hint="Such as model_unauthorized." {...bound("error")} />
      )}
      <div className="admin-pairs">
        <TextField label="Agent" placeholder="Any" {...bound("agent")} />
        <TextField label="Revision" placeholder="Any" type="number" min={1} {...bound("revision")} />
        <TextField label="Arrived since" type="datetime-local" {...bound("since")} />
        <TextField label="Arrived before" type="datetime-local" {...bound("until")} />
      </div>
    </FormDialog>
  );
}
