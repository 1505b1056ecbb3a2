import { useQuery } from "@tanstack/react-query";
import { Hand } from "lucide-react";
import { useState } from "react";
import { api, body, type Schemas } from "../api/client";
import { useProject } from "../app/project";
import { Dialog } from "../ui/Dialog";
import { Time } from "../ui/facts";
import { Messages } from "../ui/Messages";
import { Loaded } from "../ui/states";
import { RequestCard } from "./RequestCard";
import { headline } from "./wording";

type Request = Schemas["PersonRequest"];

/** Requests that the person can answer. Each opens with the conversation behind it. */
export function RequestList({ requests }: { requests: Request[] }) {
  const [opened, setOpened] = useState<Request>();
  return (
    <div>
      {requests.map((request) => (
        <button key={request.request} type="button" className="list-line" onClick={() => setOpened(request)}>
          <Hand aria-hidden />
          <span className="clipped grow">{headline(request)}</span>
          <span className="muted small">
            <Time at={request.askedAt} />
          </span>
        </button>
      ))}
      {opened && <RequestDialog request={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

function RequestDialog({ request, onClose }: { request: Request; onClose: () => void }) {
  const { project } = useProject();
  const id = request.request;
  const detail = useQuery({
    queryKey: [project, "requests", id],
    queryFn: () => body(api.GET("/api/v1/projects/{project}/requests/{id}", { params: { path: { project, id } } })),
  });
  return (
    <Dialog title={`On behalf of ${request.user}`} wide onClose={onClose}>
      <RequestCard request={request} onAnswered={onClose} />
      <h3>The conversation</h3>
      <Loaded query={detail}>{({ messages = [] }) => <Messages messages={messages} />}</Loaded>
    </Dialog>
  );
}
