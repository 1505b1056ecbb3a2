import { createContext, useContext } from "react";
import type { Fault } from "./document/faults";
import type { JsonObject } from "./document/json";
import type { Part } from "./document/parts";
import type { DraftState, DraftStore } from "./draft/DraftStore";
import type { Saving } from "./draft/useSaving";
import type { FieldSchema } from "./form/schema";

/** Why a part is selected, which decides what the panel shows of it. */
export type Choosing = "added" | "renamed" | "quietly" | Fault;

/** What the views and the panel share. */
export interface Editor {
  store: DraftStore;
  draft: DraftState;
  file: JsonObject;
  parts: Part[];
  schema: FieldSchema;
  faults: Fault[];
  saving: Saving;
  /** The part in the panel. With none it shows the project's own settings. */
  selected: Part | undefined;
  select: (part: Part | undefined, how?: Choosing) => void;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("This is not inside the builder.");
  return editor;
}
