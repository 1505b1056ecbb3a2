import { ApiError } from "../api/problem";
import { SelectField, TextArea, TextField } from "../ui/fields";
import type { Looks } from "./looks";
import "./forms.css";

/** What a refusal says of one field, or of the items in it. */
export function mistakeAt(error: unknown, field: string): string | undefined {
  const mistakes = error instanceof ApiError ? error.mistakes : [];
  const found = mistakes.filter(({ path }) => path === field || path.startsWith(`${field}[`));
  return found.map(({ message }) => message).join(" ") || undefined;
}

export function LooksFields(props: { looks: Looks; error: unknown; onChange: (looks: Looks) => void }) {
  const { looks, error, onChange } = props;
  const field = (name: keyof Looks) => ({
    value: looks[name],
    error: mistakeAt(error, `looks.${name}`),
    onChange: (value: string) => onChange({ ...looks, [name]: value }),
  });
  return (
    <>
      <TextField label="Title" required {...field("title")} />
      <TextArea label="Greeting" rows={2} {...field("greeting")} />
      <div className="field-pairs">
        <TextField label="Colour" type="color" {...field("color")} />
        <SelectField label="Theme" {...field("theme")}>
          <option value="auto">The visitor’s</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </SelectField>
        <SelectField label="Position" {...field("position")}>
          <option value="bottom-right">Bottom right</option>
          <option value="bottom-left">Bottom left</option>
        </SelectField>
        <SelectField label="Size" {...field("size")}>
          <option value="small">Small</option>
          <option value="medium">Medium</option>
          <option value="large">Large</option>
        </SelectField>
      </div>
    </>
  );
}
