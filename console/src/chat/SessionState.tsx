import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { useProject } from "../app/project";
import { Dialog } from "../ui/Dialog";
import { Facts } from "../ui/facts";
import { JsonTree } from "../ui/JsonTree";
import { Loaded } from "../ui/states";

export function SessionState({ session, onClose }: { session: string; onClose: () => void }) {
  const { project } = useProject();
  const standing = useQuery({
    queryKey: [project, "sessions", session, "state"],
    queryFn: () =>
      body(api.GET("/api/v1/projects/{project}/sessions/{id}/state", { params: { path: { project, id: session } } })),
  });
  return (
    <Dialog title="Session's state" wide onClose={onClose}>
      <Loaded query={standing}>
        {({ agents, state }) => (
          <>
            <Facts
              of={{
                Session: <code>{session}</code>,
                "Handed to": agents.join(" › ") || "Nobody: the entry agent answers",
              }}
            />
            {Object.keys(state).length > 0 ? (
              <JsonTree value={state} fileName={`state-${session}.json`} />
            ) : (
              <p className="muted">
                Nothing is kept yet. An agent with an <code>outputKey</code> keeps its answer here.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
