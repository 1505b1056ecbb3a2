import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { pageOf } from "../app/project";
import { api, type Schemas } from "./client";
import { usePaged } from "./paging";
import { projectsQuery } from "./queries";

export type Revision = Schemas["RevisionSummary"];

export function revisionPage(project: string, revision: number): string {
  return `${pageOf(project, "builder", "revisions")}?revision=${revision}`;
}

export function listRevisions(project: string, cursor?: string) {
  return api.GET("/api/v1/projects/{project}/revisions", { params: { path: { project }, query: { cursor } } });
}

/** Newest first. It is read again and again while one may go live by itself. */
export function useRevisions(project: string) {
  return usePaged([project, "revisions"], (cursor) => listRevisions(project, cursor), {
    pollsWhile: (revisions) => revisions.some(({ awaitsGates }) => awaitsGates),
  });
}

/** Tells the whole console when a gate has let another revision go live than the `known` one. */
export function useLiveWatch(project: string, known: number | undefined) {
  const client = useQueryClient();
  const live = useRevisions(project).data?.find(({ isLive }) => isLive)?.revision;
  useEffect(() => {
    if (live !== undefined && live !== known) void client.invalidateQueries(projectsQuery);
  }, [client, live, known]);
}
