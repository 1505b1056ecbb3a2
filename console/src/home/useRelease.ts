import { useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import type { Schemas } from "../api/client";
import { revisionPage } from "../api/revisions";
import { toast } from "../ui/toasts";
import { showRelease } from "./saving";

/** Shows what came of a save, and tells whether it is live. If a gate holds it back, it leads to where that is followed. */
export function useRelease() {
  const client = useQueryClient();
  const navigate = useNavigate();
  return async (project: string, { revision, awaits }: Schemas["Saved"]): Promise<boolean> => {
    await showRelease(client, project);
    if (awaits.length === 0) return true;
    toast(`Revision ${revision} is saved, and goes live if it passes ${awaits.join(", ")}.`, "accent");
    await navigate(revisionPage(project, revision));
    return false;
  };
}
