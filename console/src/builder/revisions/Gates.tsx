import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link } from "react-router";
import type { Schemas } from "../../api/client";
import type { Revision } from "../../api/revisions";
import { pageOf, useProject } from "../../app/project";
import { isRunning, useEvalRuns } from "../../evals/queries";
import { Badge } from "../../ui/Badge";
import { Notice } from "../../ui/Notice";

type Standing = Schemas["GateStanding"];

export function shutGates({ gates }: Revision): Standing[] {
  return gates.filter(({ state }) => state !== "passed");
}

function hasFailed({ gates }: Revision): boolean {
  return gates.some(({ state }) => state === "failed");
}

export function RevisionBadge({ revision }: { revision: Revision }) {
  if (revision.isLive) return <Badge tone="good">live</Badge>;
  if (revision.wasLive) return <Badge>was live</Badge>;
  if (revision.gates.length === 0) return null;
  if (hasFailed(revision)) return <Badge tone="bad">evals failed</Badge>;
  if (revision.awaitsGates) return <Badge tone="accent">awaits evals</Badge>;
  return shutGates(revision).length > 0 ? (
    <Badge tone="warning">needs evals</Badge>
  ) : (
    <Badge tone="good">evals passed</Badge>
  );
}

/** Where a revision that has never been live stands with each suite that gates releases. */
export function Gates({ revision }: { revision: Revision }) {
  if (revision.gates.length === 0) return null;
  const [tone, text] = hasFailed(revision)
    ? (["bad", "It is not live: it has failed a gate."] as const)
    : revision.awaitsGates
      ? ([
          "accent",
          "It is not live yet. It goes live by itself if it passes, unless another revision is saved or released first.",
        ] as const)
      : shutGates(revision).length > 0
        ? (["warning", "It can be released once it has passed these suites."] as const)
        : (["good", "It has passed every gate, and can be released."] as const);
  return (
    <Notice tone={tone}>
      {text}
      <ul aria-label="Gates">
        {revision.gates.map((standing) => (
          <Gate key={standing.suite} standing={standing} revision={revision} />
        ))}
      </ul>
    </Notice>
  );
}

function Gate({ standing: { suite, state, reason, verdict }, revision }: { standing: Standing; revision: Revision }) {
  const { project } = useProject();
  const client = useQueryClient();
  const runs = useEvalRuns(
    project,
    suite,
    revision.awaitsGates && state === "untested" ? revision.revision : undefined,
  );
  const run = runs.data?.find((each) => each.revision === revision.revision);
  const hasNews = run?.verdict != null && run.id !== verdict?.run;
  useEffect(() => {
    if (hasNews) void client.invalidateQueries({ queryKey: [project, "revisions"] });
  }, [client, project, hasNews]);
  const id = run?.id ?? verdict?.run;
  return (
    <li>
      <strong>{suite}</strong>:{" "}
      {run && isRunning(run) ? `running, ${run.done} of ${run.total}.` : `${state}. ${reason}`}{" "}
      {run?.status === "cancelled" && "Its last run was cancelled. "}
      {id ? (
        <Link to={pageOf(project, "evals", suite, "runs", id)}>See the eval run</Link>
      ) : (
        <Link to={pageOf(project, "evals", suite)}>See the suite</Link>
      )}
    </li>
  );
}
