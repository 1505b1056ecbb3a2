import { useState } from "react";
import { useNavigate } from "react-router";
import { api, body } from "../api/client";
import { WITHOUT_WAITING } from "../api/runs";
import { pageOf, useProject } from "../app/project";
import { FormDialog } from "../ui/Dialog";
import { TextArea, TextField } from "../ui/fields";
import { parsedIfJson } from "../ui/json";
import { Notice } from "../ui/Notice";
import type { Span } from "./spans";

export function ForkDialog({ span, revision, onClose }: { span: Span; revision: number; onClose: () => void }) {
  const { project, live, may } = useProject();
  const navigate = useNavigate();
  const [input, setInput] = useState("");
  const [chosenRevision, setRevision] = useState(String(live ?? revision));

  async function fork() {
    const run = await body(
      api.POST("/api/v1/projects/{project}/runs/{id}/fork", {
        params: { path: { project, id: span.run } },
        headers: WITHOUT_WAITING,
        body: {
          step: span.id,
          input: input.trim() ? parsedIfJson(input) : undefined,
          revision: may.editor ? Number(chosenRevision) : undefined,
        },
      }),
    );
    await navigate(pageOf(project, "runs", run.id));
  }

  return (
    <FormDialog title={`Fork at ${span.kind} ${span.name}`} submitLabel="Fork" onSubmit={fork} onClose={onClose}>
      <p>A new session does this step anew, and all that follows it. Earlier steps are reused and cost nothing.</p>
      <Notice tone="warning">Tools that are called from here on take effect again.</Notice>
      <TextArea
        label="Another input"
        hint="Leave it empty to keep the run's."
        rows={3}
        value={input}
        onChange={setInput}
      />
      {may.editor && (
        <TextField
          label="Revision"
          type="number"
          min={1}
          required
          hint={`The run had revision ${revision}. A draft will do too.`}
          value={chosenRevision}
          onChange={setRevision}
        />
      )}
    </FormDialog>
  );
}
