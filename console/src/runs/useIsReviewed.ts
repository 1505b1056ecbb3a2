import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { useProject } from "../app/project";

/** Whether the session is somebody else's, which the caller reads as a reviewer and cannot change. */
export function useIsReviewed(session: string | undefined): boolean {
  const { project, me, may } = useProject();
  const id = session ?? "";
  const owner = useQuery({
    queryKey: [project, "session owners", id],
    queryFn: () => body(api.GET("/api/v1/projects/{project}/sessions/{id}", { params: { path: { project, id } } })),
    enabled: may.reviewer && session !== undefined,
    // Each reading goes on the audit record.
    staleTime: Infinity,
  }).data?.owner;
  if (owner === undefined || (may.editor && owner.startsWith("task:"))) return false;
  return ![`user:${me.id}`, `administrator:${me.id}`].includes(owner);
}
