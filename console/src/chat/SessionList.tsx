import { useQuery } from "@tanstack/react-query";
import { NavLink } from "react-router";
import { api } from "../api/client";
import { usePaged } from "../api/paging";
import { requestsQuery } from "../api/queries";
import { useProject } from "../app/project";
import { RequestList } from "../people/RequestList";
import { Time } from "../ui/facts";
import { Loaded, More } from "../ui/states";

export function SessionList({ addressOf }: { addressOf: (session: string) => string }) {
  const { project } = useProject();
  const requests = useQuery(requestsQuery(project)).data ?? [];
  const sessions = usePaged([project, "sessions"], (cursor) =>
    api.GET("/api/v1/projects/{project}/sessions", { params: { path: { project }, query: { cursor, limit: "40" } } }),
  );
  return (
    <nav className="sessions" aria-label="Sessions">
      {requests.length > 0 && <h2>Waiting for you</h2>}
      <RequestList requests={requests} />
      <h2>Sessions</h2>
      <Loaded query={sessions} empty={<p className="muted">None yet</p>}>
        {(items) =>
          items.map(({ id, title, updatedAt }) => (
            <NavLink key={id} to={addressOf(id)} className="list-line">
              <span className="clipped grow">{title || "Untitled"}</span>
              <span className="muted small">
                <Time at={updatedAt} />
              </span>
            </NavLink>
          ))
        }
      </Loaded>
      <More query={sessions} />
    </nav>
  );
}
