import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/Button";
import { faultsAt } from "../document/faults";
import type { Json } from "../document/json";
import { FaultNotes, useField, type FieldProps } from "./useField";

/** A field with fields inside, which is a single line until it is added. */
export function Block({
  path,
  label,
  schema,
  isEntry,
  blank,
  children,
}: FieldProps & { blank: Json; children: ReactNode }) {
  const { value, faults, set } = useField(path);
  const notes = <FaultNotes faults={faultsAt(faults, path)} />;
  if (isEntry) {
    return (
      <>
        {notes}
        {children}
      </>
    );
  }
  const isSet = value != null;
  return (
    <div className="form-block" role="group" aria-label={label}>
      <div className="form-block-head">
        <div className="grow">
          <div className="form-label">{label}</div>
          <p className="muted small">{schema.description}</p>
          {notes}
        </div>
        <IconButton
          icon={isSet ? Trash2 : Plus}
          label={`${isSet ? "Remove" : "Add"} ${label.toLowerCase()}`}
          onPress={() => set(isSet ? undefined : blank)}
        />
      </div>
      {isSet && <div className="form-inner">{children}</div>}
    </div>
  );
}

export function Entry(props: { label: string; head: ReactNode; onRemove: () => void; children: ReactNode }) {
  return (
    <div className="form-entry" role="group" aria-label={props.label}>
      <div className="form-entry-head">
        <div className="grow">{props.head}</div>
        <IconButton icon={Trash2} label={`Remove ${props.label}`} onPress={props.onRemove} />
      </div>
      {props.children}
    </div>
  );
}
