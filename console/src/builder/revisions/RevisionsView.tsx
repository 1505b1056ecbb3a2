import { History } from "lucide-react";
import { useState } from "react";
import { usePaged } from "../../api/paging";
import { useProject } from "../../app/project";
import { Badge } from "../../ui/Badge";
import { Time } from "../../ui/facts";
import { Empty, Loaded, More } from "../../ui/states";
import { listRevisions } from "../draft/calls";
import { RevisionDetail } from "./RevisionDetail";

export function RevisionsView({ onOpened }: { onOpened: () => void }) {
  const { project, live: lastKnown } = useProject();
  const revisions = usePaged([project, "revisions"], (cursor) => listRevisions(project, cursor));
  const [chosen, setChosen] = useState<number>();
  const live = revisions.data?.find(({ isLive }) => isLive)?.revision ?? lastKnown;
  const shown = chosen ?? live ?? revisions.data?.[0]?.revision;
  return (
    <Loaded
      query={revisions}
      empty={
        <Empty icon={History} title="No revisions yet">
          Trying or releasing the draft makes one.
        </Empty>
      }
    >
      {(items) => (
        <div className="revisions">
          <div className="revision-list" role="group" aria-label="Revisions">
            {items.map(({ revision, isLive, savedBy, savedAt }) => (
              <button
                key={revision}
                type="button"
                aria-current={revision === shown}
                onClick={() => setChosen(revision)}
              >
                <span className="row">
                  <strong>Revision {revision}</strong> {isLive && <Badge tone="good">live</Badge>}
                </span>{" "}
                <span className="muted small clipped">
                  <Time at={savedAt} /> · {savedBy}
                </span>
              </button>
            ))}
            <More query={revisions} />
          </div>
          {shown && <RevisionDetail key={shown} revision={shown} live={live} onOpened={onOpened} />}
        </div>
      )}
    </Loaded>
  );
}
