import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, body } from "../../api/client";
import { WITHOUT_WAITING } from "../../api/runs";
import { pageOf, useProject } from "../../app/project";
import { FormDialog } from "../../ui/Dialog";
import { SelectField } from "../../ui/fields";
import { plural } from "../../ui/format";
import { suitesQuery } from "../queries";
import { RevisionField, useLatestRevision } from "../RevisionField";

interface Props {
  /** The one of these that is left out is asked for. */
  suite?: string;
  revision?: number;
  /** The suite that is offered first. */
  suggested?: string;
  onClose: () => void;
}

export function RunDialog({ onClose, suggested, ...given }: Props) {
  const { project } = useProject();
  const navigate = useNavigate();
  const suites = useQuery({ ...suitesQuery(project), enabled: !given.suite });
  const latest = useLatestRevision();
  const [chosen, setChosen] = useState(given);
  const suite = chosen.suite ?? suggested ?? suites.data?.[0]?.name;
  const revision = chosen.revision ?? latest;

  async function start() {
    if (!suite) throw new Error("Make a suite under Evals first.");
    const { id } = await body(
      api.POST("/api/v1/projects/{project}/evals/{suite}/runs", {
        params: { path: { project, suite } },
        headers: WITHOUT_WAITING,
        body: { revision },
      }),
    );
    await navigate(pageOf(project, "evals", suite, "runs", id));
  }

  return (
    <FormDialog
      title={given.suite ? `Run ${suite}` : `Run evals on revision ${revision}`}
      submitLabel="Start"
      onSubmit={start}
      onClose={onClose}
    >
      {given.suite ? (
        <RevisionField value={revision} onChange={(revision) => setChosen({ ...chosen, revision })} />
      ) : (
        <SelectField
          label="Suite"
          hint={suites.data?.length === 0 && "The project has none yet. Make one under Evals."}
          error={suites.error?.message}
          value={suite ?? ""}
          onChange={(suite) => setChosen({ ...chosen, suite })}
        >
          {suites.data?.map(({ name, cases, gate }) => (
            <option key={name} value={name}>
              {name} ({plural(cases, "case")}
              {gate && ", gate"})
            </option>
          ))}
        </SelectField>
      )}
      <p className="muted">Its models are the real ones, and their calls count against the project’s budgets.</p>
    </FormDialog>
  );
}
