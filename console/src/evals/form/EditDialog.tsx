import type { ReactNode } from "react";
import { Dialog, FormDialog } from "../../ui/Dialog";

interface Props {
  title: string;
  isLocked: boolean;
  onSave: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** A form that somebody who may not change it can still read. */
export function EditDialog({ isLocked, onSave, children, ...dialog }: Props) {
  const form = (
    <fieldset className="eval-form stack" disabled={isLocked}>
      {children}
    </fieldset>
  );
  return isLocked ? (
    <Dialog wide {...dialog}>
      {form}
    </Dialog>
  ) : (
    <FormDialog wide submitLabel="Save" onSubmit={onSave} {...dialog}>
      {form}
    </FormDialog>
  );
}
