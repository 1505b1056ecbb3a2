import { useMutation, useQuery } from "@tanstack/react-query";
import { Ban, Pause, Play, RotateCw } from "lucide-react";
import { useState } from "react";
import { api, body, type Schemas } from "../api/client";
import { pageOf, useProject } from "../app/project";
import { Badge } from "../ui/Badge";
import { Button, ButtonLink } from "../ui/Button";
import { Figures } from "../ui/facts";
import { count, duration } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Page, Section } from "../ui/Page";
import { Loaded } from "../ui/states";
import { BulkDialog } from "./BulkDialog";
import { DeadLetters } from "./DeadLetters";
import { reportOf, type BulkAction, type Outcome } from "./bulk";

const POLL_MS = 2000;

export default function BacklogPage() {
  const { project } = useProject();
  const params = { path: { project } };
  const backlog = useQuery({
    queryKey: [project, "backlog"],
    queryFn: () => body(api.GET("/api/v1/projects/{project}/backlog", { params })),
    refetchInterval: POLL_MS,
  });
  const isPaused = backlog.data?.paused;
  const switching = useMutation({
    mutationFn: () => api.POST(`/api/v1/projects/{project}/backlog/${isPaused ? "resume" : "pause"}`, { params }),
    onSuccess: () => backlog.refetch(),
  });
  const [action, setAction] = useState<BulkAction>();
  const [outcome, setOutcome] = useState<Outcome>();
  return (
    <Page
      title="Backlog"
      after={isPaused && <Badge tone="warning">Paused</Badge>}
      actions={
        backlog.data && (
          <>
            <Button icon={RotateCw} onPress={() => setAction("retry")}>
              Retry failed
            </Button>
            <Button icon={Ban} onPress={() => setAction("cancel")}>
              Cancel tasks
            </Button>
            <Button
              variant="primary"
              icon={isPaused ? Play : Pause}
              isPending={switching.isPending}
              onPress={() => switching.mutate()}
            >
              {isPaused ? "Resume" : "Pause"}
            </Button>
          </>
        )
      }
    >
      {outcome && (
        <div role="status">
          <Notice tone={outcome.skipped > 0 ? "warning" : "good"}>{reportOf(outcome)}</Notice>
        </div>
      )}
      {backlog.isRefetchError && <Notice tone="warning">These figures are old. {backlog.error.message}</Notice>}
      <Loaded query={backlog}>{(state) => <Standing state={state} project={project} />}</Loaded>
      <DeadLetters project={project} />
      {action && (
        <BulkDialog
          action={action}
          onClose={() => setAction(undefined)}
          onProgress={(outcome) => {
            setOutcome(outcome);
            void backlog.refetch();
          }}
        />
      )}
    </Page>
  );
}

function Standing({ state, project }: { state: Schemas["BacklogState"]; project: string }) {
  const { limits } = state;
  return (
    <>
      {state.paused && <Notice tone="warning">No more tasks start. Those at work finish, and chat goes on.</Notice>}
      {state.intakePaused && (
        <Notice tone="warning">The queue is full, so further tasks stay in the topic until there is room.</Notice>
      )}
      <Section
        title="Tasks"
        hint={
          <>
            Work that programs write to the Kafka topic <code>{`${state.topicPrefix}.tasks.${project}`}</code>, and the
            runs of triggers.
          </>
        }
        actions={
          <div className="actions">
            <ButtonLink variant="quiet" to={`${pageOf(project, "runs")}?status=queued`}>
              See the queued
            </ButtonLink>
            <ButtonLink variant="quiet" to={`${pageOf(project, "runs")}?status=failed`}>
              See the failed
            </ButtonLink>
          </div>
        }
      >
        <Figures
          of={{
            "At work": <Share used={state.activeTasks} limit={limits.activeTasks} />,
            Queued: <Share used={state.queuedTasks} limit={limits.queued} />,
            "Held by a budget or provider": count(state.postponedTasks),
          }}
        />
      </Section>
      <Section title="All runs" hint="Tasks, chat and mail together. A free place goes to chat and mail first.">
        <Figures
          of={{
            "At work": <Share used={state.active} limit={limits.active} />,
            Queued: count(state.queued),
            "Longest wait": state.oldestQueuedSeconds == null ? "–" : duration(state.oldestQueuedSeconds * 1000),
          }}
        />
      </Section>
    </>
  );
}

function Share({ used, limit }: { used: number; limit: number }) {
  return (
    <>
      {count(used)} <span className="muted small">of {count(limit)}</span>
    </>
  );
}
