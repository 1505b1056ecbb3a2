import type { QueryClient } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { projectsQuery } from "../api/queries";
import type { ProjectFile } from "./connection";

/** Saves a revision unless somebody has released another since `base`, which is 0 if none was live. */
export function save(project: string, file: ProjectFile, base: number, draft = false) {
  return body(
    api.PUT("/api/v1/projects/{project}", {
      params: { path: { project }, query: { draft: String(draft) } },
      headers: { "If-Match": `"${base}"` },
      body: file,
    }),
  );
}

export async function liveFile(project: string): Promise<{ file: ProjectFile; base: number }> {
  const { spec, revision } = await body(api.GET("/api/v1/projects/{project}", { params: { path: { project } } }));
  return { file: spec, base: revision };
}

export async function showRelease(client: QueryClient, project: string) {
  await client.invalidateQueries(projectsQuery);
  void client.invalidateQueries({ queryKey: [project] });
}
