import { pageOf } from "../app/project";
import { api, type Schemas } from "./client";
import { usePaged } from "./paging";

export type Revision = Schemas["RevisionSummary"];

export function revisionPage(project: string, revision: number): string {
  return `${pageOf(project, "builder", "revisions")}?revision=${revision}`;
}

export function listRevisions(project: string, cursor?: string) {
  return api.GET("/api/v1/projects/{project}/revisions", { params: { path: { project }, query: { cursor } } });
}

/** Newest first. It is read again and again while one may go live by itself. */
export function useRevisions(project: string, enabled = true) {
  return usePaged([project, "revisions"], (cursor) => listRevisions(project, cursor), {
    enabled,
    pollsWhile: (revisions) => revisions.some(({ awaitsGates }) => awaitsGates),
  });
}
