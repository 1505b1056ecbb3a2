import { useState, type ReactNode } from "react";
import { errorsOf, faultsWithin, type Fault } from "../document/faults";
import { isSame, pathText, valueAt, withValue, type Json, type Path } from "../document/json";
import { useEditor } from "../editor";
import type { FieldSchema } from "./schema";
import type { Notation } from "./typing";

export interface FieldProps {
  path: Path;
  label: string;
  /** With its `$ref` resolved. */
  schema: FieldSchema;
  /** It is an entry of a list or a map, which has its own way to be removed. */
  isEntry?: boolean;
}

/** The value at a path, what is wrong with it, and how to change it. */
export function useField(path: Path) {
  const { file, faults, store } = useEditor();
  return {
    value: valueAt(file, path),
    faults: faultsWithin(faults, path),
    set: (value: Json | undefined) => store.editFile((file) => withValue(file, path, value)),
    type: (value: Json | undefined) => store.editFile((file) => withValue(file, path, value), pathText(path)),
  };
}

/** Shows the text as it was typed for as long as that means the value, so that "0." does not turn into "0". */
export function useTypedField(path: Path, notation: Notation, whenEmpty?: Json) {
  const { value, type } = useField(path);
  const [typed, setTyped] = useState<string>();
  const read = (text: string) => {
    const meant = notation.read(text);
    return meant === undefined ? whenEmpty : meant;
  };
  return {
    value: typed !== undefined && isSame(read(typed), value) ? typed : notation.write(value),
    onChange(text: string) {
      setTyped(text);
      type(read(text));
    },
  };
}

/** What `Field` shows below its control. */
export function notesOf(faults: Fault[], description: string | undefined): { error?: string; hint: ReactNode } {
  const sentence = (faults: Fault[]) => faults.map(({ message }) => message).join(" ");
  return {
    error: sentence(errorsOf(faults)) || undefined,
    hint: faults.length > 0 ? <span className="form-warning">{sentence(faults)}</span> : description,
  };
}

export function FaultNotes({ faults }: { faults: Fault[] }) {
  return faults.map(({ message, severity }, index) => (
    <p key={index} className={severity === "error" ? "field-error" : "form-warning small"}>
      {message}
    </p>
  ));
}
