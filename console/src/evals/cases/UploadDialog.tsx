import { useState } from "react";
import { useProject } from "../../app/project";
import { FormDialog } from "../../ui/Dialog";
import { Checkbox, Field } from "../../ui/fields";
import { Notice } from "../../ui/Notice";
import type { Editing } from "../editing";
import { FILE_TYPES, isOvertaken, upload } from "../suite";

const ENDINGS = Object.keys(FILE_TYPES)
  .map((ending) => `.${ending}`)
  .join(",");

export function UploadDialog({ editing, onClose }: { editing: Editing; onClose: () => void }) {
  const { project } = useProject();
  const [file, setFile] = useState<File>();
  const [replaces, setReplaces] = useState(false);

  async function send() {
    if (!file) throw new Error("Choose a file.");
    try {
      await editing.save(upload(project, editing.name, file, replaces ? editing.suite.version : undefined));
    } catch (error) {
      if (isOvertaken(error))
        throw new Error("Somebody else has just changed the suite. Upload again to replace their version.");
      // A browser does not read a file that has changed since it was chosen, as one does whose errors were mended.
      throw error instanceof DOMException ? new Error("The file has changed. Choose it again.") : error;
    }
  }

  return (
    <FormDialog title="Upload cases" submitLabel="Upload" onSubmit={send} onClose={onClose}>
      <Field label="File" hint="YAML, JSON, JSON Lines, or CSV with headings such as input and expected. Up to 4 MiB.">
        {(control) => (
          <input
            {...control}
            type="file"
            accept={ENDINGS}
            onClick={({ currentTarget }) => {
              currentTarget.value = "";
              setFile(undefined);
            }}
            onChange={({ target }) => setFile(target.files?.[0])}
          />
        )}
      </Field>
      <Checkbox label="Replace the cases that are there" checked={replaces} onChange={setReplaces} />
      {replaces && (
        <Notice tone="warning">
          YAML or JSON that is more than a bare list of cases replaces the settings too, with the gate.
        </Notice>
      )}
    </FormDialog>
  );
}
