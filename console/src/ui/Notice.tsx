import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "../api/problem";

export type Tone = "plain" | "accent" | "good" | "warning" | "bad";

const ICONS = { plain: Info, accent: Info, good: CircleCheck, warning: TriangleAlert, bad: CircleAlert };

export function Notice({ tone = "plain", action, children }: { tone?: Tone; action?: ReactNode; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null | undefined }) {
  if (!error) return null;
  const all = error instanceof ApiError ? error.mistakes : [];
  const isSaid = all.every(({ path, message }) => error.message.includes(path) && error.message.includes(message));
  const mistakes = isSaid ? [] : all;
  return (
    <Notice tone="bad">
      {error.message}
      {mistakes.length > 0 && (
        <ul className="mistakes" tabIndex={0} aria-label="Errors">
          {mistakes.map(({ path, message }) => (
            <li key={path + message}>
              <code>{path}</code> {message}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
