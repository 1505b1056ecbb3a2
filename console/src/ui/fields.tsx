import { useId, type ComponentProps, type ReactNode } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";

interface Labelling {
  label: string;
  hint?: ReactNode;
  error?: string;
}

interface ControlAttributes {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

/** A label, a hint and an error around any control. */
export function Field({
  label,
  hint,
  error,
  children,
}: Labelling & { children: (control: ControlAttributes) => ReactNode }) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": error ? true : undefined })}
      {note && (
        <div id={`${id}-note`} className={error ? "field-error" : "muted small"}>
          {note}
        </div>
      )}
    </div>
  );
}

type Props<Tag extends "input" | "textarea" | "select"> = Labelling &
  Omit<ComponentProps<Tag>, "value" | "onChange"> & { value: string; onChange: (value: string) => void };

export function TextField({ label, hint, error, onChange, ...input }: Props<"input">) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <input autoComplete="off" {...input} {...control} onChange={(event) => onChange(event.target.value)} />
      )}
    </Field>
  );
}

export function TextArea({ label, hint, error, onChange, ...area }: Props<"textarea">) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <textarea rows={4} {...area} {...control} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

/** Its children are `<option>`s. */
export function SelectField({ label, hint, error, onChange, ...select }: Props<"select">) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => <select {...select} {...control} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

export function Checkbox(props: {
  label: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}) {
  const { label, onChange, ...input } = props;
  return (
    <label className="check">
      <input type="checkbox" {...input} onChange={(event) => onChange(event.target.checked)} /> {label}
    </label>
  );
}

interface SegmentsProps<Value extends string> {
  label: string;
  options: Record<Value, ReactNode>;
  value: NoInfer<Value>;
  onChange: (value: NoInfer<Value>) => void;
}

/** One of a few views or modes. */
export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>) {
  return (
    <ToggleButtonGroup
      className="segments"
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([chosen]) => onChange(chosen as Value)}
    >
      {Object.entries<ReactNode>(options).map(([option, text]) => (
        <ToggleButton key={option} id={option}>
          {text}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
