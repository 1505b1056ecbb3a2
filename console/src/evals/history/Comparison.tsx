import { useQuery } from "@tanstack/react-query";
import { Columns2 } from "lucide-react";
import { useMemo, useState } from "react";
import type { Schemas } from "../../api/client";
import { useProject } from "../../app/project";
import { Badge } from "../../ui/Badge";
import { Dialog } from "../../ui/Dialog";
import { Notice, type Tone } from "../../ui/Notice";
import { Empty, Loaded, More } from "../../ui/states";
import type { Column } from "../../ui/Table";
import { useAddress } from "../../ui/useAddress";
import { CaseBadge, CaseTable, Opener, Value } from "../parts";
import { evalRunQuery, useHistory, type EvalRun } from "../queries";
import { Tries } from "../runs/Tries";
import { excerpt, points } from "../wording";
import { pairsOf, type Pair } from "./pairs";

const SIDES = ["before", "after"] as const;
const TONES: Record<Pair["change"], Tone> = {
  worse: "bad",
  better: "good",
  added: "accent",
  removed: "warning",
  same: "plain",
};

export function Comparison({ suite }: { suite: string }) {
  const { project } = useProject();
  const history = useHistory(project, suite);
  const { values, change } = useAddress<(typeof SIDES)[number]>();
  const runs = history.data?.flatMap(({ run }) => run ?? []) ?? [];
  const named = (revision?: string) => runs.find((run) => String(run.revision) === revision);
  const after = named(values.after) ?? runs[0];
  const before =
    named(values.before) ??
    runs.find((run) => after && run.revision < after.revision) ??
    runs.find((run) => run !== after);
  if (!before || !after) {
    return (
      <Loaded query={history}>
        {() => (
          <Empty
            icon={Columns2}
            title="Nothing to compare yet"
            action={history.hasNextPage && <More query={history} />}
          >
            Run the suite on two revisions.
          </Empty>
        )}
      </Loaded>
    );
  }
  const chosen = { before, after };
  return (
    <>
      <div className="row wrap">
        {SIDES.map((side) => (
          <label key={side} className="row">
            {side === "before" ? "Before" : "After"}
            <select
              value={chosen[side].revision}
              onChange={({ target }) =>
                change({ before: String(before.revision), after: String(after.revision), [side]: target.value })
              }
            >
              {runs.map(({ revision, score }) => (
                <option key={revision} value={revision}>
                  Revision {revision}: {points(score)}
                </option>
              ))}
            </select>
          </label>
        ))}
        <More query={history} />
      </div>
      {before.version !== after.version && (
        <Notice tone="warning">
          The suite has changed between these runs, from version {before.version} to {after.version}.
        </Notice>
      )}
      <Pairs key={before.id + after.id} {...chosen} />
    </>
  );
}

function Pairs(runs: { before: EvalRun; after: EvalRun }) {
  const { project } = useProject();
  const before = useQuery(evalRunQuery(project, runs.before.suite, runs.before.id, true));
  const after = useQuery(evalRunQuery(project, runs.after.suite, runs.after.id, true));
  const pairs = useMemo(
    () => before.data && after.data && pairsOf(before.data.cases, after.data.cases),
    [before.data, after.data],
  );
  const [opened, setOpened] = useState<Pair>();
  const expired = [before.data, after.data].find((run) => run && run.total > 0 && run.cases.length === 0);
  if (expired)
    return (
      <Empty title={`The cases of revision ${expired.revision} are no longer kept`}>Run the suite on it again.</Empty>
    );
  const columns: Column<Pair>[] = [
    { header: "Change", wideOnly: true, cell: ({ change }) => <Badge tone={TONES[change]}>{change}</Badge> },
    {
      header: "Case",
      kind: "fills",
      cell: (pair) => <Opener onPress={() => setOpened(pair)}>{pair.latest.name ?? excerpt(pair.latest.input)}</Opener>,
    },
    { header: "Before", cell: (pair) => <Side result={pair.before} /> },
    { header: "After", cell: (pair) => <Side result={pair.after} /> },
  ];
  const countOf = (wanted: Pair["change"]) => pairs?.filter(({ change }) => change === wanted).length;
  return (
    <Loaded query={{ ...(before.data ? after : before), data: pairs }} empty={<Empty title="The suite had no cases" />}>
      {(rows) => (
        <>
          <CaseTable
            columns={columns}
            rows={rows}
            keyOf={({ key }) => key}
            textsOf={({ latest, change }) => [latest.name, excerpt(latest.input), change]}
          >
            <span className="muted">
              {countOf("worse")} worse, {countOf("better")} better, {countOf("same")} the same
            </span>
          </CaseTable>
          {opened && (
            <Dialog
              wide
              title={opened.latest.name ?? `Case ${opened.latest.number}`}
              onClose={() => setOpened(undefined)}
            >
              <Value label="Input" of={opened.latest.input} />
              <div className="cards">
                {SIDES.map((side) => (
                  <div key={side} className="stack">
                    <h3>Revision {runs[side].revision}</h3>
                    {opened[side] ? (
                      <Tries result={opened[side]} />
                    ) : (
                      <p className="muted">This run had no such case.</p>
                    )}
                  </div>
                ))}
              </div>
            </Dialog>
          )}
        </>
      )}
    </Loaded>
  );
}

function Side({ result }: { result?: Schemas["CaseResult"] }) {
  if (!result) return "–";
  return (
    <span className="row">
      <CaseBadge result={result} /> <span className="eval-cell clipped wide-only">{excerpt(result.output)}</span>
    </span>
  );
}
