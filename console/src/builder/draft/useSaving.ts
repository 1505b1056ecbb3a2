import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Schemas } from "../../api/client";
import { useRevisions } from "../../api/revisions";
import { useProject } from "../../app/project";
import { save as saveFile, showRelease } from "../../home/saving";
import { useRelease } from "../../home/useRelease";
import { toast } from "../../ui/toasts";
import type { Fault } from "../document/faults";
import { isSame, type JsonObject } from "../document/json";
import { merge, type Conflict, type Side } from "../document/merge";
import { fetchLive, isGated, isOvertaken, releaseRevision } from "./calls";
import { isChanged, type DraftStore } from "./DraftStore";

export interface Dispute {
  revision: number;
  savedBy: string;
  conflicts: Conflict[];
  /** Without choices the person has put it off. */
  settle: (choices?: ReadonlyMap<string, Side>) => void;
}

export type Saving = ReturnType<typeof useSaving>;

/** Makes revisions of the draft. None is made or released on top of a live revision that the draft has not taken in. */
export function useSaving(project: string, store: DraftStore) {
  const client = useQueryClient();
  const [dispute, setDispute] = useState<Dispute>();
  const lastSaved = useRef<{ file: JsonObject; revision: number }>(undefined);

  const refresh = () => showRelease(client, project);
  const showSaved = useRelease();

  // A gate releases the draft some time after it was saved.
  const { live: liveNow } = useProject();
  useRevisions(project);
  const followLive = useEffectEvent((live: number) => {
    const saved = lastSaved.current;
    if (saved?.revision === live) {
      lastSaved.current = undefined;
      store.released({ ...saved, live });
      toast(`Revision ${live} is live.`);
    } else if (live > store.get().base.live && !isChanged(store.get())) {
      catchUp().catch((error: Error) => toast(error.message, "warning"));
    }
  });
  useEffect(() => {
    if (liveNow !== undefined) followLive(liveNow);
  }, [liveNow]);

  function readableFile(): JsonObject {
    const { work } = store.get();
    if (work.unreadable) throw new Error("The YAML cannot be read. Mend it, or undo what you typed.");
    return work.file;
  }

  /** Puts the draft's changes on top of the live revision, and gives that one's number. */
  async function catchUp(): Promise<number> {
    const { savedBy, ...live } = await fetchLive(project);
    void refresh();
    const versions = { base: store.get().base.file, mine: readableFile(), theirs: live.file };
    const { conflicts } = merge(versions);
    const choices =
      conflicts.length === 0
        ? new Map<string, Side>()
        : await new Promise<ReadonlyMap<string, Side> | undefined>((settle) =>
            setDispute({ revision: live.live, savedBy, conflicts, settle }),
          );
    setDispute(undefined);
    if (!choices) throw new Error(`Your changes clash with revision ${live.live}, which is live. They are kept here.`);
    store.merged(live, merge(versions, choices).file);
    return live.live;
  }

  async function save(): Promise<{ file: JsonObject; revision: number }> {
    const file = readableFile();
    if (!lastSaved.current || !isSame(lastSaved.current.file, file)) {
      const { revision } = await saveFile(project, file, store.get().base.live, true);
      lastSaved.current = { file, revision };
      void client.invalidateQueries({ queryKey: [project, "revisions"] });
    }
    return lastSaved.current;
  }

  /** A revision that holds the draft as it is. */
  async function revision(): Promise<number> {
    const { base } = store.get();
    if (base.revision && isSame(base.file, readableFile())) return base.revision;
    try {
      return (await save()).revision;
    } catch (error) {
      if (!isOvertaken(error)) throw error;
      toast(`Revision ${await catchUp()} was released meanwhile. Your draft now includes it.`, "accent");
      return revision();
    }
  }

  /** The revision that was tried is released as it is. If a gate is shut, only a new save has the suites run and release it. */
  async function submit(file: JsonObject): Promise<Schemas["Saved"]> {
    const { live } = store.get().base;
    if (lastSaved.current && isSame(lastSaved.current.file, file)) {
      try {
        return await releaseRevision(project, lastSaved.current.revision, live);
      } catch (error) {
        if (!isGated(error)) throw error;
      }
    }
    return saveFile(project, file, live);
  }

  /**
   * Gives `false` if it had to merge instead, so that the person can look at the outcome before it is live.
   * Warnings that they have `seen` are not shown again.
   */
  async function release(seen: Fault[]): Promise<boolean> {
    try {
      const file = readableFile();
      const saved = await submit(file);
      const { revision, awaits, warnings } = saved;
      lastSaved.current = awaits.length > 0 ? { file, revision } : undefined;
      if (awaits.length === 0) {
        store.released({ file, revision, live: revision });
        toast(`Revision ${revision} is live.`);
      }
      void showSaved(project, saved);
      for (const { message } of warnings) {
        if (!seen.some((fault) => fault.message === message)) toast(message, "warning");
      }
      return true;
    } catch (error) {
      if (!isOvertaken(error)) throw error;
      await catchUp();
      return false;
    }
  }

  /** Makes an earlier revision or a saved draft live in the place of `live`. */
  async function restore(number: number, live: number, override?: string) {
    try {
      await releaseRevision(project, number, live, override);
    } catch (error) {
      throw isOvertaken(error)
        ? new Error("Another revision was released meanwhile. Look at the differences again.")
        : error;
    } finally {
      await refresh();
    }
    toast(`Revision ${number} is live.`);
    catchUp().catch((error: Error) => toast(error.message, "warning"));
  }

  return { dispute, revision, release, restore };
}
