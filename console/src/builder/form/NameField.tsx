import { useEffect, useRef, useState } from "react";
import { TextField } from "../../ui/fields";
import { nameProblem, type FieldSchema } from "./schema";

interface Props {
  label: string;
  /** Empty for a name that is yet to be given. */
  name: string;
  taken: string[];
  rule?: FieldSchema;
  placeholder?: string;
  takesFocus?: boolean;
  onName: (name: string) => void;
}

/** A key of a map. It changes only on Enter or on leaving, since a half-typed name could be another entry's. */
export function NameField({ label, name, taken, rule = {}, placeholder, takesFocus, onName }: Props) {
  const [typed, setTyped] = useState<{ over: string; text: string }>();
  const text = typed?.over === name ? typed.text : name;
  const problem = text === name ? undefined : nameProblem(text, taken, rule);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!takesFocus) return;
    input.current?.focus();
    input.current?.select();
  }, [takesFocus]);

  function commit() {
    if (problem) return;
    if (text !== name) onName(text);
    setTyped(undefined);
  }

  return (
    <TextField
      ref={input}
      label={label}
      placeholder={placeholder}
      spellCheck={false}
      error={problem}
      value={text}
      onChange={(text) => setTyped({ over: name, text })}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === "Enter") commit();
        if (key === "Escape") setTyped(undefined);
      }}
    />
  );
}
