import { useQuery } from "@tanstack/react-query";
import { Activity } from "lucide-react";
import { api } from "../api/client";
import { allPages } from "../api/paging";
import { pageOf, useProject } from "../app/project";
import { ButtonLink } from "../ui/Button";
import { Loaded } from "../ui/states";
import { Letters } from "./Letters";
import { AGENT_MAIL_POLL_MS } from "./queries";

export function AgentThreadView({ id }: { id: string }) {
  const { project, may } = useProject();
  const thread = useQuery({
    queryKey: [project, "mail", "agent-thread", id],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/api/v1/projects/{project}/mail/agent-threads/{id}", {
          params: { path: { project, id }, query: { cursor } },
        }),
      ),
    refetchInterval: ({ state }) => (state.data ? AGENT_MAIL_POLL_MS : false),
  });
  const run = thread.data?.[0]?.run;
  return (
    <Loaded query={thread}>
      {(mails) => (
        <Letters
          mails={mails}
          actions={
            run &&
            (may.editor || may.reviewer) && (
              <ButtonLink variant="quiet" icon={Activity} to={pageOf(project, "runs", run)}>
                Open the run
              </ButtonLink>
            )
          }
        />
      )}
    </Loaded>
  );
}
