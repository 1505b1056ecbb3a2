import { useQuery } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import { isUnderWay, runQuery } from "../api/runs";
import { useProject } from "../app/project";
import { RequestCard } from "../people/RequestCard";

const POLL_MS = 2000;

/** Stands where the reply will. An agent's questions come as mail, but what it needs approved does not. */
export function Unanswered({ agent, run }: { agent: string; run: string }) {
  const { project } = useProject();
  const { data } = useQuery({
    ...runQuery(project, run),
    refetchInterval: ({ state }) => (state.data && isUnderWay(state.data.status) ? POLL_MS : false),
  });
  if (!data || !isUnderWay(data.status)) return null;
  if (data.waitingFor.length > 0) {
    return data.waitingFor.map((request) => <RequestCard key={request.request} request={request} isMine />);
  }
  return (
    <p className="row muted">
      <LoaderCircle className="spinning" aria-hidden /> Waiting for {agent} to reply
    </p>
  );
}
