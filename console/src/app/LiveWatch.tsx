import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useRevisions } from "../api/revisions";
import { showRelease } from "../home/saving";
import { useProject } from "./project";

/** Tells whichever page is open when a gate lets a revision go live. It asks only once a page has seen one waiting. */
export function LiveWatch() {
  const { project, live: known } = useProject();
  const client = useQueryClient();
  const seen = useRevisions(project, false).data ?? [];
  const isAwaited = seen.some(({ awaitsGates }) => awaitsGates);
  useRevisions(project, isAwaited);
  const live = seen.find(({ isLive }) => isLive)?.revision;
  useEffect(() => {
    if (live !== undefined && live !== known) void showRelease(client, project);
  }, [client, project, live, known]);
  return null;
}
