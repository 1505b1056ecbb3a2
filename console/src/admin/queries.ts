import { queryOptions } from "@tanstack/react-query";
import { api } from "../api/client";
import { allPages } from "../api/paging";
import { PAGE_LIMIT as limit } from "../api/queries";

const NAMES_LAST_MS = 30_000;

export const usersQuery = queryOptions({
  queryKey: ["/users"],
  queryFn: () => allPages((cursor) => api.GET("/api/v1/users", { params: { query: { cursor, limit } } })),
  staleTime: NAMES_LAST_MS,
});

export function membersQuery(project: string) {
  return queryOptions({
    queryKey: [project, "members"],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/api/v1/projects/{project}/members", { params: { path: { project }, query: { cursor, limit } } }),
      ),
    staleTime: NAMES_LAST_MS,
  });
}

export type SettingKind = "secret" | "variable";

export interface Setting {
  name: string;
  /** A secret's is never given. */
  value?: string;
  updatedAt: string;
}

export function settingsQuery(project: string, kind: SettingKind) {
  return queryOptions({
    queryKey: [project, "settings", kind],
    queryFn: () =>
      allPages<Setting>((cursor) =>
        api.GET(`/api/v1/projects/{project}/${kind}s`, { params: { path: { project }, query: { cursor, limit } } }),
      ),
  });
}
