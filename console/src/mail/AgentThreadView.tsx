import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { allPages } from "../api/paging";
import { useProject } from "../app/project";
import { Loaded } from "../ui/states";
import { Letters } from "./Letters";
import { POLL_MS } from "./queries";

export function AgentThreadView({ id }: { id: string }) {
  const { project } = useProject();
  const thread = useQuery({
    queryKey: [project, "mail", "agent-thread", id],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/api/v1/projects/{project}/mail/agent-threads/{id}", {
          params: { path: { project, id }, query: { cursor } },
        }),
      ),
    refetchInterval: ({ state }) => (state.data ? POLL_MS : false),
  });
  return <Loaded query={thread}>{(mails) => <Letters mails={mails} />}</Loaded>;
}
