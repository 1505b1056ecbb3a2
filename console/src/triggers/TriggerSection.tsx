import { Link } from "react-router";
import type { Schemas } from "../api/client";
import { pageOf, useProject } from "../app/project";
import { Badge, StatusBadge } from "../ui/Badge";
import { ButtonLink, CopyButton } from "../ui/Button";
import { Facts, Time } from "../ui/facts";
import { plural } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Section } from "../ui/Page";
import { Table, type Column } from "../ui/Table";

import "./triggers.css";

type Trigger = Schemas["TriggerState"];

const WORDS = {
  cron: { source: "Schedule", occasion: "Tick" },
  webhook: { source: "Address", occasion: "Delivery" },
  kafka: { source: "Topic", occasion: "Record" },
};

// The reader's time zone need not be the schedule's.
const withZone = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });

export function TriggerSection({ trigger }: { trigger: Trigger }) {
  const { project } = useProject();
  const { name, kind, nextTick, results, recent } = trigger;
  const source = kind === "webhook" ? location.origin + trigger.source : trigger.source;
  return (
    <div className="card">
      <Section
        title={name}
        hint={trigger.description}
        actions={
          <div className="actions">
            {!trigger.enabled && <Badge>Disabled</Badge>}
            {kind === "webhook" && <CopyButton text={source} label="Copy the address" />}
            {recent.some(({ run }) => run) && (
              <ButtonLink variant="quiet" to={`${pageOf(project, "runs")}?trigger=${name}`}>
                All its runs
              </ButtonLink>
            )}
          </div>
        }
      >
        {trigger.problem && <Notice tone="warning">{trigger.problem}</Notice>}
        {results
          .filter(({ undelivered }) => undelivered > 0)
          .map(({ to, undelivered, lastFailure }) => (
            <Notice key={to} tone="warning">
              {plural(undelivered, "result")} did not reach the {to}. {lastFailure}
            </Notice>
          ))}
        <Facts
          of={{
            [WORDS[kind].source]: <code>{source}</code>,
            "Next tick": nextTick && <time dateTime={nextTick}>{withZone.format(new Date(nextTick))}</time>,
            Agent: trigger.agent,
            "Results to": results.map(({ to, address }) => (address ? `${to} ${address}` : to)).join(", "),
          }}
        />
        {recent.length > 0 ? <Recent trigger={trigger} /> : <p className="muted">No runs yet.</p>}
      </Section>
    </div>
  );
}

function Recent({ trigger }: { trigger: Trigger }) {
  const { project } = useProject();
  const columns: Column<Schemas["Firing"]>[] = [
    {
      header: WORDS[trigger.kind].occasion,
      kind: "fills",
      cell: ({ id, run, error }) => (
        <>
          {run ? <Link to={pageOf(project, "runs", run)}>{id}</Link> : id}
          {error && <p className="muted small trigger-reason">{error.message}</p>}
        </>
      ),
    },
    { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
    { header: "When", kind: "number", cell: ({ at }) => <Time at={at} /> },
  ];
  return (
    <Table
      label={`Last runs of ${trigger.name}`}
      columns={columns}
      rows={trigger.recent}
      keyOf={({ id, run }) => run ?? `without a run ${id}`}
    />
  );
}
