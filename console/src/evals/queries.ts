import { queryOptions } from "@tanstack/react-query";
import { api, body, type Schemas } from "../api/client";
import { allPages, usePaged } from "../api/paging";
import { PAGE_LIMIT } from "../api/queries";

export type EvalRun = Schemas["EvalRun"];

export const FOLLOW_MS = 1000;

export function isRunning(work: { status: Schemas["EvalStatus"] } | undefined): boolean {
  return work?.status === "running";
}

export function suitesQuery(project: string) {
  return queryOptions({
    queryKey: [project, "evals"],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/api/v1/projects/{project}/evals", {
          params: { path: { project }, query: { cursor, limit: PAGE_LIMIT } },
        }),
      ),
  });
}

/** `awaited` is a revision whose run is about to begin. */
export function useEvalRuns(project: string, suite: string, awaited?: number) {
  return usePaged(
    [project, "evals", suite, "runs"],
    (cursor) =>
      api.GET("/api/v1/projects/{project}/evals/{suite}/runs", {
        params: { path: { project, suite }, query: { cursor } },
      }),
    {
      pollsWhile: (runs) =>
        runs.some(isRunning) || (awaited !== undefined && !runs.some(({ revision }) => revision === awaited)),
    },
  );
}

export function useHistory(project: string, suite: string) {
  return usePaged([project, "evals", suite, "history"], (cursor) =>
    api.GET("/api/v1/projects/{project}/evals/{suite}/history", {
      params: { path: { project, suite }, query: { cursor } },
    }),
  );
}

export function evalRunQuery(project: string, suite: string, id: string, withCases: boolean) {
  return queryOptions({
    queryKey: [project, "eval runs", id, withCases ? "cases" : "progress"],
    queryFn: () =>
      body(
        api.GET("/api/v1/projects/{project}/evals/{suite}/runs/{id}", {
          params: { path: { project, suite, id }, query: { cases: String(withCases) } },
        }),
      ),
  });
}
