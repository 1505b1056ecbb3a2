import { useSyncExternalStore } from "react";
import { Notice, type Tone } from "./Notice";

interface Toast {
  text: string;
  tone: Tone;
}

let shown: Toast[] = [];
let onChange = () => {};

function show(toasts: Toast[]) {
  shown = toasts;
  onChange();
}

export function toast(text: string, tone: Tone = "good") {
  const added = { text, tone };
  show([...shown.filter((other) => other.text !== text), added]);
  setTimeout(() => show(shown.filter((other) => other !== added)), tone === "bad" ? 10_000 : 4000);
}

function subscribe(listener: () => void) {
  onChange = listener;
  return () => {};
}

export function Toasts() {
  const toasts = useSyncExternalStore(subscribe, () => shown);
  return (
    // React Aria hides all but its top layer from screen readers while a dialog is open.
    <div className="toasts" aria-live="polite" data-react-aria-top-layer>
      {toasts.map(({ text, tone }) => (
        <Notice key={text} tone={tone}>
          {text}
        </Notice>
      ))}
    </div>
  );
}
