import { useQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import { agentsQuery, requestsQuery } from "../api/queries";
import { pageOf, useProject } from "../app/project";
import { RequestList } from "../people/RequestList";
import { Badge } from "../ui/Badge";
import { ButtonLink } from "../ui/Button";
import { plural } from "../ui/format";
import { Page, Section } from "../ui/Page";
import { Loaded } from "../ui/states";
import { FirstSteps } from "./FirstSteps";
import { Health } from "./Health";
import "./home.css";
import { Week } from "./Week";

export default function HomePage() {
  const { project, live, may } = useProject();
  const requests = useQuery(requestsQuery(project));
  const agents = useQuery({ ...agentsQuery(project), enabled: live !== undefined }).data;
  const standing = (
    <>
      <Badge tone={live ? "good" : "warning"}>{live ? `revision ${live} is live` : "nothing is live"}</Badge>
      {agents && <span className="muted wide-only">{plural(agents.length, "agent")}</span>}
    </>
  );
  const chat = (
    <ButtonLink to={pageOf(project, "chat")} icon={MessagesSquare}>
      Talk to the team
    </ButtonLink>
  );
  return (
    <Page title={project} after={standing} actions={chat}>
      {may.editor && <FirstSteps />}
      <Section title="Waiting for you">
        <div className="card compact">
          <Loaded query={requests} empty={<p className="list-line muted">No approval or question needs you.</p>}>
            {(open) => <RequestList requests={open} />}
          </Loaded>
        </div>
      </Section>
      <Week />
      <Health />
    </Page>
  );
}
