import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { WITHOUT_WAITING } from "../api/runs";

export function connectionsQuery(project: string) {
  return queryOptions({
    queryKey: [project, "connections"],
    queryFn: async () =>
      (await body(api.GET("/api/v1/projects/{project}/connections", { params: { path: { project } } }))).items,
  });
}

/** Answers the person's open requests for this connection, and says how many there were. */
export async function resumeRunsWaitingFor(project: string, server: string): Promise<number> {
  const { items } = await body(api.GET("/api/v1/projects/{project}/requests", { params: { path: { project } } }));
  const waiting = items.filter((request) => request.kind === "connection" && request.server === server);
  // One may have been answered elsewhere meanwhile.
  const answers = await Promise.allSettled(
    waiting.map(({ run, request }) =>
      api.POST("/api/v1/projects/{project}/runs/{id}/answers", {
        params: { path: { project, id: run } },
        headers: WITHOUT_WAITING,
        body: { request, text: "done" },
      }),
    ),
  );
  return answers.filter(({ status }) => status === "fulfilled").length;
}
