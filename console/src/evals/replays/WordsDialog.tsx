import { useQuery } from "@tanstack/react-query";
import { api, body, type Schemas } from "../../api/client";
import { ApiError } from "../../api/problem";
import { useProject } from "../../app/project";
import { Dialog } from "../../ui/Dialog";
import { Facts } from "../../ui/facts";
import { money } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Empty, Loaded } from "../../ui/states";
import { Calls, Unrecorded, Value } from "../parts";
import { routeText } from "../wording";

interface Props {
  replay: string;
  conversation: Schemas["ReplayedConversation"];
  onClose: () => void;
}

export function WordsDialog({ replay: id, conversation: { number, turns }, onClose }: Props) {
  const { project } = useProject();
  const words = useQuery({
    queryKey: [project, "replayed words", id, number],
    queryFn: () =>
      body(
        api.GET("/api/v1/projects/{project}/replays/{id}/conversations/{number}", {
          params: { path: { project, id, number: String(number) } },
        }),
      ),
    // Each reading goes on the audit record.
    staleTime: Infinity,
  });
  return (
    <Dialog wide title={`Conversation ${number}`} onClose={onClose}>
      {words.error instanceof ApiError && words.error.status === 404 ? (
        <Empty title="You cannot read this conversation">
          It has been deleted, or is somebody else’s and so only for reviewers.
        </Empty>
      ) : (
        <Loaded query={words}>
          {({ items }) =>
            items.map(({ input, before, after, error, recorded, unrecorded }, index) => (
              <div key={index} className="stack">
                <Value label={`Message ${index + 1}`} of={input} />
                <div className="cards">
                  <div className="card stack">
                    <Value label="Before" of={before} />
                    <SideFacts side={turns[index]?.before} />
                    {recorded.length > 0 && <Calls calls={recorded} />}
                  </div>
                  <div className="card stack">
                    <Value label="After" of={after} />
                    {error && <Notice tone="bad">{error.message}</Notice>}
                    <SideFacts side={turns[index]?.after} />
                    <Unrecorded calls={unrecorded} />
                  </div>
                </div>
              </div>
            ))
          }
        </Loaded>
      )}
    </Dialog>
  );
}

function SideFacts({ side }: { side?: Schemas["ReplaySide"] }) {
  return side && <Facts of={{ Revision: side.revision, Route: routeText(side.route), Cost: money(side.cost) }} />;
}
