import { Plus, Trash2 } from "lucide-react";
import { Button, IconButton } from "../../ui/Button";
import { Checkbox, SelectField, TextArea, TextField } from "../../ui/fields";
import { entryOf, listIn, typedIn, valueAt, type Entry, type FieldSpec, type Typed } from "./entry";

interface Props {
  entry: Entry;
  onChange: (entry: Entry) => void;
}

export function Fields({ fields, ...props }: Props & { fields: FieldSpec[] }) {
  const rare = fields.filter(({ isRare }) => isRare);
  const grid = (some: FieldSpec[]) => (
    <div className="eval-fields">
      {some.map((field) =>
        field.kind === "list" ? (
          <List key={field.key} field={field} {...props} />
        ) : (
          <Single key={field.key} field={field} {...props} />
        ),
      )}
    </div>
  );
  return (
    <>
      {grid(fields.filter(({ isRare }) => !isRare))}
      {rare.length > 0 && (
        <details open={rare.some(({ key }) => valueAt(props.entry.original, key) !== undefined)}>
          <summary className="muted">More</summary>
          {grid(rare)}
        </details>
      )}
    </>
  );
}

function Single({ field, entry, onChange }: Props & { field: FieldSpec }) {
  const { key, kind, label, hint, options } = field;
  const typed = typedIn(entry, field);
  const type = (change: Partial<Typed>) =>
    onChange({ ...entry, typed: { ...entry.typed, [key]: { ...typed, ...change } } });
  const control = { label, hint, value: typed.text, onChange: (text: string) => type({ text }) };
  switch (kind) {
    case "line":
    case "words":
      return <TextField {...control} />;
    case "number":
      return <TextField {...control} type="number" step="any" min={0} />;
    case "flag":
      return (
        <Checkbox label={label} checked={typed.text === "true"} onChange={(isOn) => type({ text: String(isOn) })} />
      );
    case "choice":
      return (
        <SelectField {...control}>
          <option value="">The default</option>
          {options?.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </SelectField>
      );
    default:
      return (
        <div className="eval-wide">
          <TextArea
            {...control}
            rows={Math.min(8, typed.text.split("\n").length + 1)}
            className={kind === "json" || typed.isJson ? "mono" : undefined}
          />
          {kind === "value" && (
            <Checkbox
              label={
                <span>
                  <span className="unseen">{label} as </span>JSON
                </span>
              }
              checked={typed.isJson}
              onChange={(isJson) => type({ isJson })}
            />
          )}
        </div>
      );
  }
}

function List({ field, entry, onChange }: Props & { field: FieldSpec }) {
  const { key, label, hint, noun, fields = [] } = field;
  const items = listIn(entry, field);
  const set = (list: Entry[]) => onChange({ ...entry, lists: { ...entry.lists, [key]: list } });
  return (
    <div className="eval-wide stack tight">
      <div className="row">
        <p className="grow">
          <strong>{label}</strong> <span className="muted small">{hint}</span>
        </p>
        <Button icon={Plus} onPress={() => set([...items, entryOf({})])}>
          Add a {noun}
        </Button>
      </div>
      {items.map((item, index) => (
        <div key={index} className="card eval-item" role="group" aria-label={`${noun} ${index + 1}`}>
          <div className="stack tight grow">
            <Fields fields={fields} entry={item} onChange={(changed) => set(items.with(index, changed))} />
          </div>
          <IconButton
            icon={Trash2}
            label={`Remove ${noun} ${index + 1}`}
            onPress={() => set(items.toSpliced(index, 1))}
          />
        </div>
      ))}
    </div>
  );
}
