import { useEffect, useEffectEvent, useState, type ComponentProps } from "react";

const PAUSE_MS = 300;

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  label: string;
  value: string;
  onChange: (value: string) => void;
};

/** A filter that reports what was typed once the typing pauses. */
export function FilterInput({ label, value, onChange, ...input }: Props) {
  const [typed, setTyped] = useState<string>();
  if (typed === value) setTyped(undefined);
  const report = useEffectEvent(onChange);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => report(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      autoComplete="off"
      {...input}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}
