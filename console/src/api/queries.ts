// Queries that more than one page makes.
import { queryOptions } from "@tanstack/react-query";
import { api, body } from "./client";
import { allPages } from "./paging";

export const PAGE_LIMIT = "1000";

/** The header by which routes outside `/projects/{project}` learn their project. */
export function naming(project: string) {
  return { headers: { "X-Rookery-Project": project } };
}

/** The caller, with their roles in the project if one is named. */
export function meQuery(project?: string) {
  return queryOptions({
    queryKey: [project, "me"],
    queryFn: () => body(api.GET("/api/v1/me", project ? naming(project) : {})),
    staleTime: 30_000,
  });
}

export const projectsQuery = queryOptions({
  queryKey: ["/projects"],
  queryFn: () =>
    allPages((cursor) => api.GET("/api/v1/projects", { params: { query: { cursor, limit: PAGE_LIMIT } } })),
  staleTime: 30_000,
});

/** The live revision. Only for editors, and only if the project has one. */
export function liveRevisionQuery(project: string) {
  return queryOptions({
    queryKey: [project, "live"],
    queryFn: () => body(api.GET("/api/v1/projects/{project}", { params: { path: { project } } })),
  });
}

/** The live agents that the caller may use. */
export function agentsQuery(project: string) {
  return queryOptions({
    queryKey: [project, "agents"],
    queryFn: async () =>
      (await body(api.GET("/api/v1/projects/{project}/agents", { params: { path: { project } } }))).items,
  });
}

export function modelsQuery(project: string) {
  return queryOptions({
    queryKey: [project, "models"],
    queryFn: () => body(api.GET("/api/v1/chat/models", naming(project))),
  });
}

/** What the caller can answer now. */
export function requestsQuery(project: string) {
  return queryOptions({
    queryKey: [project, "requests"],
    queryFn: async () =>
      (await body(api.GET("/api/v1/projects/{project}/requests", { params: { path: { project } } }))).items,
    refetchInterval: 10_000,
  });
}
