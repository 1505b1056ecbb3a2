import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { download } from "../ui/download";
import type { Dimension, Filter } from "./selection";

/** Without `by`, one sum of all. */
export function sumsQuery(project: string, filter: Filter, by?: Dimension) {
  return queryOptions({
    queryKey: [project, "usage", "sums", filter, by],
    queryFn: async () => {
      const params = { path: { project }, query: { ...filter, by } };
      return (await body(api.GET("/api/v1/projects/{project}/usage", { params }))).items;
    },
  });
}

/** The sums or, without `by`, the calls. It is no plain link, so that a refusal can be shown. */
export async function downloadSheet(project: string, filter: Filter, by?: Dimension) {
  const request = { params: { path: { project }, query: { ...filter, by } }, parseAs: "text" } as const;
  const sheet = await body(
    by
      ? api.GET("/api/v1/projects/{project}/usage/sums.csv", request)
      : api.GET("/api/v1/projects/{project}/usage/calls.csv", request),
  );
  // Decoding has dropped the byte order mark, by which spreadsheets know UTF-8.
  download(`${project}-${by ? `usage-by-${by}` : "calls"}.csv`, `\uFEFF${sheet}`, "text/csv");
}
