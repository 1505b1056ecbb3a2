import { Dialog } from "../ui/Dialog";

interface Props<Value> {
  title: string;
  choices: { value: Value; label: string; hint: string }[];
  onChoose: (value: Value) => void;
  onClose: () => void;
}

export function ChoiceDialog<Value extends string>({ title, choices, onChoose, onClose }: Props<Value>) {
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack tight">
        {choices.map(({ value, label, hint }) => (
          <button
            key={value}
            type="button"
            className="builder-choice"
            onClick={() => {
              onClose();
              onChoose(value);
            }}
          >
            <strong>{label}</strong> <span className="muted">{hint}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
