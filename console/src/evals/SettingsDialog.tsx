import { useState } from "react";
import { useProject } from "../app/project";
import { Section } from "../ui/Page";
import type { Editing } from "./editing";
import { EditDialog } from "./form/EditDialog";
import { applied, entryOf } from "./form/entry";
import { Fields } from "./form/Fields";
import { GATE_FIELDS, SETTINGS } from "./form/specs";
import { changeSuite } from "./suite";

const ALL_FIELDS = SETTINGS.flatMap(({ fields }) => fields);

export function SettingsDialog({ editing, onClose }: { editing: Editing; onClose: () => void }) {
  const { project, may } = useProject();
  const { name, suite, isLocked } = editing;
  const [entry, setEntry] = useState(() => entryOf(suite));
  const save = () => editing.save(changeSuite(project, name, suite, (latest) => applied(entry, ALL_FIELDS, latest)));
  return (
    <EditDialog title={`Settings of ${name}`} isLocked={isLocked} onSave={save} onClose={onClose}>
      {SETTINGS.map(({ title, hint, fields }) => (
        <Section key={title} title={title} hint={hint}>
          <fieldset className="eval-form" disabled={fields === GATE_FIELDS && !may.owner}>
            <Fields fields={fields} entry={entry} onChange={setEntry} />
          </fieldset>
        </Section>
      ))}
    </EditDialog>
  );
}
