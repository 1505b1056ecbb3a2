import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { projectsQuery } from "../api/queries";
import { useProject } from "../app/project";
import { Page } from "../ui/Page";
import { Loaded } from "../ui/states";
import "./builder.css";
import { fetchBase, schemaQuery } from "./draft/calls";
import { DraftStore, type Base } from "./draft/DraftStore";
import type { FieldSchema } from "./form/schema";
import { Workbench } from "./Workbench";

export default function BuilderPage() {
  const { project, live } = useProject();
  const schema = useQuery(schemaQuery);
  // Read once for each visit. From then on the draft knows what it began from.
  const base = useQuery({
    queryKey: [project, "builder"],
    queryFn: () => fetchBase(project, live !== undefined),
    staleTime: "static",
    gcTime: 0,
  });
  if (schema.data && base.data) return <Builder schema={schema.data} base={base.data} />;
  return (
    <Page title="Builder">
      <Loaded<unknown> query={schema.data ? base : schema}>{() => null}</Loaded>
    </Page>
  );
}

function Builder({ schema, base }: { schema: FieldSchema; base: Base }) {
  const { project, me } = useProject();
  // A project that is made again under a deleted one's name must not inherit its draft.
  const createdAt = useQuery(projectsQuery).data?.find(({ name }) => name === project)?.createdAt;
  const key = `rookery.draft ${project} ${createdAt} ${me.id}`;
  const [store] = useState(
    () =>
      new DraftStore({ read: () => localStorage.getItem(key), write: (text) => localStorage.setItem(key, text) }, base),
  );
  useEffect(() => {
    const followOtherTab = (event: StorageEvent) => event.key === key && store.reload();
    window.addEventListener("storage", followOtherTab);
    return () => window.removeEventListener("storage", followOtherTab);
  }, [key, store]);
  return <Workbench store={store} schema={schema} />;
}
