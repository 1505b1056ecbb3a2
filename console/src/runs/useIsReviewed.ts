import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { useProject } from "../app/project";

/** Known only to editors and reviewers: everybody else sees no sessions but their own. */
export function useOwner(session: string | undefined): string | undefined {
  const { project, may } = useProject();
  const id = session ?? "";
  return useQuery({
    queryKey: [project, "session owners", id],
    queryFn: () => body(api.GET("/api/v1/projects/{project}/sessions/{id}", { params: { path: { project, id } } })),
    enabled: (may.reviewer || may.editor) && session !== undefined,
    // Each reading goes on the audit record.
    staleTime: Infinity,
  }).data?.owner;
}

/** Whether the session is somebody else's or an eval's, which the caller can read and cannot change. */
export function useIsReviewed(session: string | undefined): boolean {
  const { me, may } = useProject();
  const owner = useOwner(session);
  if (owner === undefined || (may.editor && owner.startsWith("task:"))) return false;
  return ![`user:${me.id}`, `administrator:${me.id}`].includes(owner);
}
