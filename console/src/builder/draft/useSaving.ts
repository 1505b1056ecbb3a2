import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { save as saveFile, showRelease } from "../../home/saving";
import { toast } from "../../ui/toasts";
import { isSame, type JsonObject } from "../document/json";
import { merge, type Conflict, type Side } from "../document/merge";
import { fetchLive, isOvertaken, releaseRevision } from "./calls";
import type { DraftStore } from "./DraftStore";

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

  /** Gives `false` if it had to merge instead, so that the person can look at the outcome before it is live. */
  async function release(): Promise<boolean> {
    try {
      const saved = await save();
      const { warnings } = await releaseRevision(project, saved.revision, store.get().base.live);
      store.released({ ...saved, live: saved.revision });
      lastSaved.current = undefined;
      void refresh();
      toast(`Revision ${saved.revision} is live.`);
      warnings.forEach(({ message }) => toast(message, "warning"));
      return true;
    } catch (error) {
      if (!isOvertaken(error)) throw error;
      await catchUp();
      return false;
    }
  }

  /** Makes an earlier revision or a saved draft live in the place of `live`. */
  async function restore(number: number, live: number) {
    try {
      await releaseRevision(project, number, live);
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
