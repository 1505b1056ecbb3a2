import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import { api, type Schemas } from "../api/client";
import { runQuery } from "../api/runs";
import { useProject } from "../app/project";
import { IconButton } from "../ui/Button";

const THUMBS = [
  ["up", ThumbsUp, "Good answer"],
  ["down", ThumbsDown, "Bad answer"],
] as const;

/** Pressing the chosen one again takes it back. A run that `isNew` has no rating to be read. */
export function Thumbs({ run, isNew }: { run: string; isNew: boolean }) {
  const { project } = useProject();
  const client = useQueryClient();
  const queryKey = [project, "rating", run];
  const stored = useQuery({
    queryKey,
    queryFn: async () => (await client.fetchQuery(runQuery(project, run))).rating,
    enabled: !isNew,
    staleTime: Infinity,
  });
  const rating = useMutation({
    // Quick presses are sent in their order.
    scope: { id: `rating ${run}` },
    mutationFn: (rating: Schemas["Rating"] | undefined) =>
      api.PUT("/api/v1/projects/{project}/runs/{id}/rating", {
        params: { path: { project, id: run } },
        body: { rating },
      }),
    onSuccess: async (_, given) => {
      await client.cancelQueries({ queryKey });
      client.setQueryData(queryKey, given ?? null);
    },
  });
  const shown = rating.isPending ? rating.variables : stored.data;
  return THUMBS.map(([thumb, icon, label]) => (
    <IconButton
      key={thumb}
      icon={icon}
      label={label}
      aria-pressed={shown === thumb}
      onPress={() => rating.mutate(shown === thumb ? undefined : thumb)}
    />
  ));
}
