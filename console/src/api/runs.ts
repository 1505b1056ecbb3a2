import { queryOptions } from "@tanstack/react-query";
import { api, body } from "./client";

/** Has the API answer as soon as the work is stored. */
export const WITHOUT_WAITING = { Prefer: "respond-async" };

/** `crypto.randomUUID` is missing from pages that come over plain HTTP from another machine. */
export function idempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function isUnderWay(status: string): boolean {
  return status === "queued" || status === "running" || status === "waiting";
}

export function runQuery(project: string, id: string) {
  return queryOptions({
    queryKey: [project, "runs", id],
    queryFn: () => body(api.GET("/api/v1/projects/{project}/runs/{id}", { params: { path: { project, id } } })),
  });
}

export function stepQuery(project: string, id: string, step: number) {
  return queryOptions({
    queryKey: [project, "steps", id, step],
    queryFn: () =>
      body(
        api.GET("/api/v1/projects/{project}/runs/{id}/steps/{step}", {
          params: { path: { project, id, step: String(step) } },
        }),
      ),
  });
}

export function cancelRun(project: string, id: string) {
  return api.POST("/api/v1/projects/{project}/runs/{id}/cancel", { params: { path: { project, id } } });
}
