import { SelectField, TextArea, TextField } from "../ui/fields";
import { connectionTo, type Connection } from "./connection";
import { PRESETS, type PresetId } from "./presets";

export function ConnectionFields({ value, onChange }: { value: Connection; onChange: (next: Connection) => void }) {
  const preset = PRESETS[value.preset];
  const isCloud = preset.region !== undefined;
  return (
    <>
      <SelectField label="Provider" value={value.preset} onChange={(id) => onChange(connectionTo(id as PresetId))}>
        {Object.entries(PRESETS).map(([id, { label }]) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </SelectField>
      {preset.credentials.map(({ label, hint, secret, isOptional, isDocument }) => {
        const field = {
          label,
          hint,
          required: !isOptional,
          value: value.typed[secret] ?? "",
          onChange: (text: string) => onChange({ ...value, typed: { ...value.typed, [secret]: text } }),
        };
        // A browser may send text away to have its spelling checked.
        return isDocument ? (
          <TextArea key={secret} {...field} autoComplete="off" spellCheck={false} />
        ) : (
          <TextField key={secret} {...field} type="password" />
        );
      })}
      {isCloud && (
        <TextField label="Region" required value={value.region} onChange={(region) => onChange({ ...value, region })} />
      )}
      <TextField label="Model" required value={value.model} onChange={(model) => onChange({ ...value, model })} />
      <TextField
        label="Address"
        type="url"
        required={!isCloud}
        hint={isCloud ? "Only for a private endpoint or a proxy." : "As Rookery's server reaches it."}
        value={value.baseUrl}
        onChange={(baseUrl) => onChange({ ...value, baseUrl })}
      />
    </>
  );
}
