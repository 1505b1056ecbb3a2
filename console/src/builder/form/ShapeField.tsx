import { useState } from "react";
import { Checkbox, Segments, SelectField } from "../../ui/fields";
import { faultsAt } from "../document/faults";
import { isObject, objectOf, textOf, textsOf, type Path } from "../document/json";
import { Block, Entry } from "./Block";
import { NameField } from "./NameField";
import { TypedField } from "./plainFields";
import { SHAPE_TYPES, withoutProperty, withProperty, withPropertyRenamed, withRequired, withType } from "./shape";
import { COMMA_LIST, JSON_OR_TEXT, TEXT } from "./typing";
import { FaultNotes, useField, useTypedField, type FieldProps } from "./useField";

/** The schema builder: a JSON Schema as a tree of fields, or as JSON for what that cannot say. */
export function ShapeField(field: FieldProps) {
  const { value, faults } = useField(field.path);
  const [chosen, setChosen] = useState<"fields" | "json">("fields");
  const json = useTypedField(field.path, JSON_OR_TEXT, "");
  const mode = isObject(value) ? chosen : "json";
  const own = faultsAt(faults, field.path);
  return (
    <Block {...field} blank={withType({}, "object")}>
      <Segments label="Edit as" options={{ fields: "Fields", json: "JSON" }} value={mode} onChange={setChosen} />
      {mode === "fields" ? (
        <>
          <TypeField path={field.path} label="Type" />
          <Shape path={field.path} />
        </>
      ) : (
        <textarea
          className="mono"
          aria-label={`${field.label} as JSON`}
          rows={10}
          spellCheck={false}
          value={json.value}
          onChange={(event) => {
            setChosen("json");
            json.onChange(event.target.value);
          }}
        />
      )}
      <FaultNotes faults={faults.filter((fault) => !own.includes(fault))} />
    </Block>
  );
}

function TypeField({ path, label }: { path: Path; label: string }) {
  const { value, set } = useField(path);
  const shape = objectOf(value);
  const type = textOf(shape.type);
  return (
    <SelectField label={label} value={type} onChange={(type) => set(withType(shape, type))}>
      {!SHAPE_TYPES.has(type) && <option value={type}>As the JSON says</option>}
      {[...SHAPE_TYPES].map(([type, label]) => (
        <option key={type} value={type}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}

/** What goes with the type. */
function Shape({ path }: { path: Path }) {
  const { type } = objectOf(useField(path).value);
  return (
    <>
      {type === "string" && (
        <TypedField path={[...path, "enum"]} label="Allowed values, between commas" schema={{}} notation={COMMA_LIST} />
      )}
      {type === "array" && (
        <div className="form-inner">
          <TypeField path={[...path, "items"]} label="Type of its items" />
          <Shape path={[...path, "items"]} />
        </div>
      )}
      {type === "object" && <ShapeProperties path={path} />}
    </>
  );
}

function ShapeProperties({ path }: { path: Path }) {
  const { value, set } = useField(path);
  const shape = objectOf(value);
  const names = Object.keys(objectOf(shape.properties));
  return (
    <>
      {names.map((name, index) => (
        <Entry
          key={index}
          label={name}
          head={
            <div className="form-pair">
              <NameField
                label="Field"
                name={name}
                taken={names}
                onName={(to) => set(withPropertyRenamed(shape, name, to))}
              />
              <TypeField path={[...path, "properties", name]} label="Type" />
            </div>
          }
          onRemove={() => set(withoutProperty(shape, name))}
        >
          <div className="form-pair">
            <TypedField
              path={[...path, "properties", name, "description"]}
              label="Meaning"
              schema={{}}
              notation={TEXT}
            />
            <Checkbox
              label="Required"
              checked={textsOf(shape.required).includes(name)}
              onChange={(checked) => set(withRequired(shape, name, checked))}
            />
          </div>
          <Shape path={[...path, "properties", name]} />
        </Entry>
      ))}
      <NameField
        label="Add a field"
        placeholder="Name, then Enter"
        name=""
        taken={names}
        onName={(name) => set(withProperty(shape, name))}
      />
    </>
  );
}
