import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, MessagesSquare, Square } from "lucide-react";
import { lazy, Suspense, useCallback, useMemo, useState } from "react";
import { Link, useParams } from "react-router";
import { api, body, type Schemas } from "../api/client";
import { cancelRun, isUnderWay } from "../api/runs";
import { pageOf, useProject } from "../app/project";
import { AddToSuite } from "../evals/AddToSuite";
import { Badge, StatusBadge } from "../ui/Badge";
import { Button, ButtonLink, IconButton } from "../ui/Button";
import { download } from "../ui/download";
import { Time } from "../ui/facts";
import { Segments } from "../ui/fields";
import { asText, plural } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Loaded, Waiting } from "../ui/states";
import "./runs.css";
import { keyOf, rowsOf, type Span } from "./spans";
import { StepPanel } from "./StepPanel";
import { useIsReviewed, useOwner } from "./useIsReviewed";
import { Waterfall } from "./Waterfall";

const RoutingGraph = lazy(() => import("./RoutingGraph"));

export default function RunPage() {
  const { project, may } = useProject();
  const id = useParams().run ?? "";
  const trace = useQuery({
    queryKey: [project, "runs", id, "trace"],
    queryFn: () => body(api.GET("/api/v1/projects/{project}/runs/{id}/trace", { params: { path: { project, id } } })),
    refetchInterval: ({ state: { data } }) => {
      const open = data ? rowsOf(data.root).filter(({ span }) => span.kind === "run" && isUnderWay(span.status)) : [];
      return open.length > 0 && (open.every(({ span }) => span.status === "waiting") ? 10_000 : 1500);
    },
  });
  const stop = useMutation({ mutationFn: () => cancelRun(project, id), onSuccess: () => trace.refetch() });
  const isReviewed = useIsReviewed(trace.data?.session);
  const isOfEval = useOwner(trace.data?.session)?.startsWith("eval:");
  const root = trace.data?.root;
  const actions = trace.data && (
    <>
      {root && isUnderWay(root.status) && !isReviewed && (
        <Button icon={Square} isPending={stop.isPending} onPress={() => stop.mutate()}>
          Stop
        </Button>
      )}
      {may.editor && root?.status === "completed" && isOfEval === false && <AddToSuite key={id} run={id} />}
      <IconButton
        icon={Download}
        label="Download the trace"
        onPress={() => download(`trace-${id}.json`, asText(trace.data), "application/json")}
      />
      <ButtonLink to={pageOf(project, "chat", trace.data.session)} icon={MessagesSquare}>
        Open in chat
      </ButtonLink>
    </>
  );
  return (
    <Page
      title={typeof root?.input === "string" && root.input.trim() ? root.input.slice(0, 80) : "Run"}
      before={
        <span className="muted">
          <Link to={pageOf(project, "runs")}>Runs</Link> /
        </span>
      }
      after={
        root && (
          <>
            <StatusBadge status={root.status} />
            {isOfEval && <Badge>eval</Badge>}
          </>
        )
      }
      actions={actions}
      full
    >
      <Loaded query={trace}>{(loaded) => <TraceView key={id} trace={loaded} now={trace.dataUpdatedAt} />}</Loaded>
    </Page>
  );
}

function TraceView({ trace, now }: { trace: Schemas["Trace"]; now: number }) {
  const { project } = useProject();
  const isReviewed = useIsReviewed(trace.session);
  const [view, setView] = useState<"waterfall" | "routing">("waterfall");
  const [chosenKey, setChosenKey] = useState<string>();
  const choose = useCallback((span: Span) => setChosenKey(keyOf(span)), []);
  const rows = useMemo(() => rowsOf(trace.root), [trace.root]);
  const chosen = rows.find(({ span }) => keyOf(span) === chosenKey)?.span ?? trace.root;
  return (
    <div className="trace">
      <div className="trace-main">
        <div className="row wrap trace-bar">
          <Segments
            label="View"
            options={{ waterfall: "Waterfall", routing: "Routing" }}
            value={view}
            onChange={setView}
          />
          <span className="muted">
            {plural(rows.length, "step")} · revision {trace.revision} · <Time at={trace.createdAt} />
            {trace.forkedFrom && (
              <>
                {" · "}
                <Link to={pageOf(project, "runs", trace.forkedFrom)}>forked from another run</Link>
              </>
            )}
          </span>
        </div>
        {trace.partial && (
          <Notice tone="warning">Mail began more runs than one trace holds. Each has a trace of its own.</Notice>
        )}
        {view === "waterfall" ? (
          <Waterfall root={trace.root} now={now} chosen={chosen} onChoose={choose} />
        ) : (
          <Suspense fallback={<Waiting />}>
            <RoutingGraph root={trace.root} onChoose={choose} />
          </Suspense>
        )}
      </div>
      <StepPanel key={keyOf(chosen)} span={chosen} revision={trace.revision} mayFork={!isReviewed} />
    </div>
  );
}
