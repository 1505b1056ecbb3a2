import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Square } from "lucide-react";
import { useState } from "react";
import { Link, useParams } from "react-router";
import { api, type Schemas } from "../../api/client";
import { revisionPage, useRevisions } from "../../api/revisions";
import { pageOf, useProject } from "../../app/project";
import { Badge, StatusBadge } from "../../ui/Badge";
import { Button, ButtonLink } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Figures, Time } from "../../ui/facts";
import { Checkbox } from "../../ui/fields";
import { count, money } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/states";
import type { Column } from "../../ui/Table";
import { percent } from "../../usage/groups";
import { CaseBadge, CaseTable, Opener, Progress, Value, WayBack } from "../parts";
import { evalRunQuery, FOLLOW_MS, isRunning, type EvalRun } from "../queries";
import { excerpt, points } from "../wording";
import { Tries } from "./Tries";

type Result = Schemas["CaseResult"];

export default function EvalRunPage() {
  const { project } = useProject();
  const { suite = "", run: id = "" } = useParams();
  const progress = useQuery({
    ...evalRunQuery(project, suite, id, false),
    refetchInterval: ({ state }) => isRunning(state.data) && FOLLOW_MS,
  });
  const cancel = useMutation({
    mutationFn: () =>
      api.POST("/api/v1/projects/{project}/evals/{suite}/runs/{id}/cancel", {
        params: { path: { project, suite, id } },
      }),
    onSuccess: () => progress.refetch(),
  });
  const run = progress.data;
  const actions = isRunning(run) ? (
    <Button icon={Square} isPending={cancel.isPending} onPress={() => cancel.mutate()}>
      Cancel
    </Button>
  ) : (
    run?.status === "completed" && (
      <ButtonLink to={`${pageOf(project, "evals", suite)}?view=compare&after=${run.revision}`}>Compare</ButtonLink>
    )
  );
  return (
    <Page
      title={run ? `Revision ${run.revision}` : "Eval run"}
      before={<WayBack suite={suite} />}
      after={run && <StatusBadge status={run.status} />}
      actions={actions}
    >
      <Loaded query={progress}>
        {(run) => (
          <>
            {isRunning(run) && <Progress {...run} />}
            {progress.isRefetchError && (
              <Notice tone="bad">This is the last known state. {progress.error.message}</Notice>
            )}
            <Findings run={run} />
            <Results key={id} run={run} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Findings({ run }: { run: EvalRun }) {
  const { project, live } = useProject();
  // So that it is noticed if the revision goes live.
  useRevisions(project);
  const { verdict, alert, revision } = run;
  return (
    <>
      <p className="muted">
        Version {run.version} of the suite, started <Time at={run.createdAt} />.{" "}
        <Link to={revisionPage(project, revision)}>Revision {revision}</Link> is{" "}
        {revision === live ? "live" : "not live"}.
      </p>
      {verdict && (
        <Notice tone={verdict.passed ? "good" : "bad"}>
          <strong>{verdict.passed ? "It passed the gate." : "It did not pass the gate."}</strong> {verdict.reason}
        </Notice>
      )}
      {alert && (
        <Notice tone="warning">
          <strong>Alert.</strong> The score fell to {points(alert.score)}, from {points(alert.previousScore)} on
          revision {alert.previousRevision}.
        </Notice>
      )}
      {!isRunning(run) && (
        <Figures
          of={{
            Score: points(run.score),
            "Pass rate": percent(run.passRate ?? undefined),
            Passed: count(run.passed),
            Failed: count(run.failed),
            "Not scored": count(run.errors),
            Cost: money(run.cost),
          }}
        />
      )}
    </>
  );
}

function Results({ run }: { run: EvalRun }) {
  const { project } = useProject();
  const inFull = evalRunQuery(project, run.suite, run.id, true);
  const results = useQuery({
    ...inFull,
    queryKey: [...inFull.queryKey, run.status],
    placeholderData: keepPreviousData,
    // Thousands of cases are megabytes, and so are read less often.
    refetchInterval: isRunning(run) && FOLLOW_MS + 2 * run.total,
  });
  const [hidesPassed, setHidesPassed] = useState(false);
  const [number, setNumber] = useState<number>();
  const opened = results.data?.cases.find((result) => result.number === number);
  const columns: Column<Result>[] = [
    { header: "No.", kind: "number", wideOnly: true, cell: ({ number }) => number },
    {
      header: "Result",
      cell: (result) =>
        result.status === "pending" && run.status === "cancelled" ? (
          <Badge>cancelled</Badge>
        ) : (
          <CaseBadge result={result} />
        ),
    },
    {
      header: "Case",
      kind: "fills",
      cell: ({ number, name, input }) => <Opener onPress={() => setNumber(number)}>{name ?? excerpt(input)}</Opener>,
    },
    {
      header: "Reply",
      wideOnly: true,
      cell: ({ output }) => <span className="eval-cell clipped">{excerpt(output)}</span>,
    },
    { header: "Reason", wideOnly: true, cell: ({ reason }) => <span className="eval-cell clipped">{reason}</span> },
  ];
  return (
    <Loaded query={results}>
      {({ cases }) =>
        cases.length === 0 ? (
          <Empty title="No cases">
            {run.total === 0 ? "The suite had none." : "The results of single cases are no longer kept."}
          </Empty>
        ) : (
          <>
            <CaseTable
              columns={columns}
              rows={hidesPassed ? cases.filter(({ passed }) => !passed) : cases}
              keyOf={({ number }) => number}
              textsOf={({ name, input, output, reason, status }) => [
                name,
                excerpt(input),
                excerpt(output),
                reason,
                status,
              ]}
            >
              <Checkbox label="Hide those that passed" checked={hidesPassed} onChange={setHidesPassed} />
            </CaseTable>
            {opened && (
              <Dialog wide title={opened.name ?? `Case ${opened.number}`} onClose={() => setNumber(undefined)}>
                <Value label="Input" of={opened.input} />
                <Tries result={opened} />
              </Dialog>
            )}
          </>
        )
      }
    </Loaded>
  );
}
