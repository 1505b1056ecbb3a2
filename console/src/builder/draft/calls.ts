import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { ApiError } from "../../api/problem";
import { listRevisions } from "../../api/revisions";
import type { Fault } from "../document/faults";
import type { JsonObject } from "../document/json";
import type { FieldSchema } from "../form/schema";
import type { Base } from "./DraftStore";

export const schemaQuery = queryOptions({
  queryKey: ["/project-schema"],
  queryFn: async () => (await body(api.GET("/api/v1/project-schema"))) as FieldSchema,
  staleTime: Infinity,
});

export async function fetchFile(project: string, revision: number): Promise<JsonObject> {
  const params = { path: { project, number: String(revision) } };
  return (await body(api.GET("/api/v1/projects/{project}/revisions/{number}", { params }))).spec as JsonObject;
}

export async function fetchLive(project: string): Promise<Base & { savedBy: string }> {
  const live = await body(api.GET("/api/v1/projects/{project}", { params: { path: { project } } }));
  return { file: live.spec as JsonObject, revision: live.revision, live: live.revision, savedBy: live.savedBy };
}

export async function fetchBase(project: string, hasLive: boolean): Promise<Base> {
  if (hasLive) return fetchLive(project);
  const { items } = await body(listRevisions(project));
  if (items.some(({ isLive }) => isLive)) return fetchLive(project);
  const revision = items[0]?.revision;
  return { file: revision ? await fetchFile(project, revision) : { agents: {} }, revision, live: 0 };
}

export async function checkFile(project: string, file: JsonObject, signal: AbortSignal): Promise<Fault[]> {
  const { errors, warnings } = await body(
    api.POST("/api/v1/projects/{project}/check", { params: { path: { project } }, body: file, signal }),
  );
  return [
    ...errors.map((fault): Fault => ({ ...fault, severity: "error" })),
    ...warnings.map((fault): Fault => ({ ...fault, severity: "warning" })),
  ];
}

export function releaseRevision(project: string, revision: number, live: number, override?: string) {
  const params = {
    path: { project, number: String(revision) },
    query: { override },
    header: { "If-Match": `"${live}"` },
  };
  return body(api.POST("/api/v1/projects/{project}/revisions/{number}/release", { params }));
}

export function isGated(error: unknown): boolean {
  return error instanceof ApiError && error.code === "eval_gate";
}

/** Another revision has become live than the one that the call expected. */
export function isOvertaken(error: unknown): boolean {
  return error instanceof ApiError && error.status === 412;
}
