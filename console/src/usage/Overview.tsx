import { useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { useNames } from "../admin/useNames";
import type { Schemas } from "../api/client";
import { useProject } from "../app/project";
import { Button } from "../ui/Button";
import { Figures } from "../ui/facts";
import { Segments } from "../ui/fields";
import { count, duration, plural, totalTokens } from "../ui/format";
import { Section } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import { Charts } from "./Charts";
import { costOf, inputOf, isOverTime, percent, pointsOf, ranked, successOf, timeLabel } from "./groups";
import { sumsQuery } from "./queries";
import { DIMENSIONS, narrowedTo, type Dimension, type Filter, type Parameter } from "./selection";

type Summary = Schemas["UsageSummary"];

const ROWS_AT_ONCE = 50;

const latency = (milliseconds: number | null | undefined) => (milliseconds == null ? "–" : duration(milliseconds));

export function Overview({ filter, by }: { filter: Filter; by: Dimension }) {
  const { project } = useProject();
  const { change } = useAddress<Parameter>();
  const totals = useQuery(sumsQuery(project, filter));
  const sums = useQuery(sumsQuery(project, filter, by));
  return (
    <Loaded query={totals}>
      {([total]) =>
        total?.calls ? (
          <>
            <Totals total={total} />
            <Section
              title={`By ${by}`}
              hint={isOverTime(by) ? "Days and hours are UTC." : "Those with the most tokens come first."}
              actions={<Segments label="Group by" options={DIMENSIONS} value={by} onChange={(by) => change({ by })} />}
            >
              <Loaded query={sums}>{(sums) => <Groups key={by} sums={sums} by={by} filter={filter} />}</Loaded>
            </Section>
          </>
        ) : (
          <Empty icon={ChartColumn} title="No model calls">
            There were none in this time that match the filters.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Totals({ total }: { total: Summary }) {
  return (
    <div className="stack tight">
      <Figures
        of={{
          Calls: count(total.calls),
          Tokens: count(totalTokens(total.usage)),
          Cost: costOf(total),
          "Success rate": percent(successOf(total)),
          "Mean latency": latency(total.meanMilliseconds),
        }}
      />
      {total.unpricedCalls + total.estimatedCalls > 0 && (
        <p className="muted small">
          {total.unpricedCalls > 0 && `The cost leaves out ${plural(total.unpricedCalls, "call")} without a price. `}
          {total.estimatedCalls > 0 && `The tokens of ${plural(total.estimatedCalls, "call")} are estimated.`}
        </p>
      )}
    </div>
  );
}

function Groups({ sums, by, filter }: { sums: Summary[]; by: Dimension; filter: Filter }) {
  const { linkTo } = useAddress<Parameter>();
  const navigate = useNavigate();
  const nameOf = useNames();
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const groupOf = (sum: Summary) => sum[by] ?? "";
  const labelOf = (group: string) => (isOverTime(by) ? timeLabel(by, group) : by === "user" ? nameOf(group) : group);
  const columns: Column<Summary>[] = [
    {
      header: DIMENSIONS[by],
      kind: "fills",
      cell: (sum) => <Link to={linkTo(narrowedTo(by, groupOf(sum)))}>{labelOf(groupOf(sum))}</Link>,
    },
    {
      header: "Calls",
      kind: "number",
      cell: (sum) => (
        <Link className="usage-calls" to={linkTo({ ...narrowedTo(by, groupOf(sum)), view: "calls" })}>
          {plural(sum.calls, "call")}
        </Link>
      ),
    },
    { header: "Input tokens", kind: "number", wideOnly: true, cell: (sum) => count(inputOf(sum.usage)) },
    { header: "Output tokens", kind: "number", wideOnly: true, cell: (sum) => count(sum.usage.outputTokens) },
    { header: "Cost", kind: "number", cell: costOf },
    { header: "Success", kind: "number", cell: (sum) => percent(successOf(sum)) },
    { header: "Mean latency", kind: "number", wideOnly: true, cell: (sum) => latency(sum.meanMilliseconds) },
    { header: "Longest", kind: "number", wideOnly: true, cell: (sum) => latency(sum.longestMilliseconds) },
  ];
  return (
    <>
      <Charts
        points={pointsOf(sums, by, filter, Date.now())}
        isOverTime={isOverTime(by)}
        labelOf={labelOf}
        onChoose={(group) => void navigate(linkTo(narrowedTo(by, group)))}
      />
      <Table label={`Usage by ${by}`} columns={columns} rows={ranked(sums, by).slice(0, limit)} keyOf={groupOf} />
      {sums.length > limit && (
        <Button variant="quiet" onPress={() => setLimit(limit * 4)}>
          Show more
        </Button>
      )}
    </>
  );
}
