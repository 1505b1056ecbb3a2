import { CircleAlert, TriangleAlert } from "lucide-react";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { faultsOf } from "./document/faults";
import { useEditor } from "./editor";

/** All that is wrong with the draft. Each fault leads to its place in the panel. */
export function Problems() {
  const { store, draft, faults, parts, select } = useEditor();
  const syntax = draft.work.unreadable;
  return (
    <section className="builder-problems" aria-label="Problems">
      {draft.isUnkept && (
        <Notice tone="bad">
          This browser cannot keep the draft, so a reload loses it. Release it, or copy the YAML.
        </Notice>
      )}
      {syntax ? (
        <Notice
          tone="bad"
          action={<Button onPress={() => store.edit((work) => ({ ...work, unreadable: undefined }))}>Revert</Button>}
        >
          The YAML cannot be read: {syntax.message.replace(/\.$/, "")}. Until it is mended, nothing else can be edited.
        </Notice>
      ) : (
        faults.map((fault, index) => (
          <button
            key={index}
            type="button"
            data-severity={fault.severity}
            onClick={() =>
              select(
                parts.find((part) => faultsOf([fault], part).length > 0),
                fault,
              )
            }
          >
            {fault.severity === "error" ? <CircleAlert aria-label="Error" /> : <TriangleAlert aria-label="Warning" />}
            <span>
              <code className="muted">{fault.path}</code> {fault.message}
            </span>
          </button>
        ))
      )}
    </section>
  );
}
