import { useQuery } from "@tanstack/react-query";
import { Zap } from "lucide-react";
import { api, body } from "../api/client";
import { pageOf, useProject } from "../app/project";
import { ButtonLink } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { TriggerSection } from "./TriggerSection";

const POLL_MS = 3000;

export default function TriggersPage() {
  const { project } = useProject();
  const triggers = useQuery({
    queryKey: [project, "triggers"],
    queryFn: async () =>
      (await body(api.GET("/api/v1/projects/{project}/triggers", { params: { path: { project } } }))).items,
    refetchInterval: POLL_MS,
  });
  const builder = <ButtonLink to={pageOf(project, "builder")}>Open the builder</ButtonLink>;
  return (
    <Page title="Triggers" actions={triggers.data?.length ? builder : undefined}>
      {triggers.isRefetchError && <Notice tone="warning">This list is old. {triggers.error.message}</Notice>}
      <Loaded
        query={triggers}
        empty={
          <Empty icon={Zap} title="No triggers" action={builder}>
            A trigger starts runs on a schedule, from a signed webhook or from a Kafka topic. Add one in the project's
            settings, under More settings.
          </Empty>
        }
      >
        {(items) => items.map((trigger) => <TriggerSection key={trigger.name} trigger={trigger} />)}
      </Loaded>
    </Page>
  );
}
