import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../api/client";

const DAY_MS = 86_400_000;

/** Today and the six days before it, in UTC as usage is summed. */
export function lastSevenDays(now = Date.now()): string[] {
  return [6, 5, 4, 3, 2, 1, 0].map((back) => new Date(now - back * DAY_MS).toISOString().slice(0, 10));
}

export function weekQuery(project: string) {
  return queryOptions({
    queryKey: [project, "week"],
    queryFn: async () => {
      const query = { by: "day,model", since: lastSevenDays()[0] };
      return (await body(api.GET("/api/v1/projects/{project}/usage", { params: { path: { project }, query } }))).items;
    },
    refetchInterval: 30_000,
  });
}

export function sum<Item>(items: Item[], of: (item: Item) => number): number {
  return items.reduce((total, item) => total + of(item), 0);
}
