import { useState } from "react";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import type { Json } from "../document/json";
import type { Side } from "../document/merge";
import { toYaml } from "../document/yaml";
import type { Dispute } from "../draft/useSaving";

const SIDES: [Side, string][] = [
  ["mine", "Keep mine"],
  ["theirs", "Take theirs"],
];

function shown(value: Json | undefined): string {
  return value === undefined ? "(removed)" : typeof value === "string" ? value : toYaml(value);
}

export function ConflictDialog({ dispute: { revision, savedBy, conflicts, settle } }: { dispute: Dispute }) {
  const [choices, setChoices] = useState<ReadonlyMap<string, Side>>(new Map());
  return (
    <Dialog wide title="Settle the conflicts" onClose={() => settle()}>
      <p className="muted">
        Revision {revision}, saved by {savedBy}, became live while you were editing. It changes what you changed too.
        All other changes of both are kept.
      </p>
      {conflicts.map((conflict) => (
        <div key={conflict.path} className="stack tight" role="radiogroup" aria-label={conflict.path}>
          <code className="prose">{conflict.path}</code>
          <div className="cards">
            {SIDES.map(([side, label]) => (
              <label key={side} className="conflict-side card stack tight">
                <span className="check">
                  <input
                    type="radio"
                    name={conflict.path}
                    checked={choices.get(conflict.path) === side}
                    onChange={() => setChoices(new Map(choices).set(conflict.path, side))}
                  />
                  {label}
                </span>
                <span className="mono prose">{shown(conflict[side])}</span>
              </label>
            ))}
          </div>
        </div>
      ))}
      <div className="actions">
        <Button onPress={() => settle()}>Later</Button>
        <Button variant="primary" isDisabled={choices.size < conflicts.length} onPress={() => settle(choices)}>
          Merge
        </Button>
      </div>
    </Dialog>
  );
}
