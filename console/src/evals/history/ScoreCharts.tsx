import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, Swatch, TOOLTIP } from "../../ui/chart";
import { points } from "../wording";
import type { Point } from "./points";

interface Series {
  name: string;
  colour: string;
  of: (point: Point) => number | null | undefined;
}

const OF_CASES: Series[] = [
  { name: "Score", colour: "var(--series-1)", of: ({ run }) => run?.score },
  { name: "Pass rate", colour: "var(--series-2)", of: ({ run }) => run?.passRate },
];
const OF_REAL_RUNS: Series[] = [
  { name: "Online score", colour: "var(--series-4)", of: ({ online }) => online?.score },
  {
    name: "Share of thumbs up",
    colour: "var(--series-3)",
    of: ({ thumbs }) => thumbs && thumbs.up / (thumbs.up + thumbs.down),
  },
];

export function ScoreCharts({ all, minScore }: { all: Point[]; minScore?: number }) {
  return (
    <div className="eval-charts">
      <Chart title="Cases" all={all} series={OF_CASES} missing="The suite has not been run.">
        {minScore !== undefined && (
          <ReferenceLine
            y={minScore}
            stroke="var(--bad)"
            strokeDasharray="4 4"
            label={{ ...AXIS.tick, value: `gate ${minScore}`, position: "insideTopLeft" }}
          />
        )}
        {all
          .filter(({ newVersion }) => newVersion)
          .map(({ revision, newVersion }) => (
            <ReferenceLine
              key={revision}
              x={revision}
              stroke="var(--muted)"
              strokeDasharray="2 3"
              label={{ ...AXIS.tick, value: `v${newVersion}`, position: "top", offset: 9 }}
            />
          ))}
      </Chart>
      <Chart title="Real runs" all={all} series={OF_REAL_RUNS} missing="No real run has been scored or rated." />
    </div>
  );
}

function Chart(props: { title: string; all: Point[]; series: Series[]; missing: string; children?: ReactNode }) {
  const { title, all, series, missing, children } = props;
  return (
    <figure className="card stack tight" aria-label={title}>
      <figcaption className="row wrap">
        <strong className="grow">{title}</strong>
        {series.map(({ name, colour }) => (
          <Swatch key={name} name={name} colour={colour} />
        ))}
      </figcaption>
      {all.some((point) => series.some(({ of }) => of(point) != null)) ? (
        <LineChart
          responsive
          style={{ width: "100%", height: 200 }}
          data={all}
          aria-label={title}
          margin={{ top: 22, right: 8 }}
        >
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis
            {...AXIS}
            dataKey="revision"
            height={22}
            padding={{ left: 24, right: 24 }}
            tickFormatter={(revision) => `r${revision}`}
          />
          <YAxis {...AXIS} domain={[0, 1]} width={36} />
          <Tooltip
            {...TOOLTIP}
            labelFormatter={(revision) => `Revision ${revision}`}
            formatter={(value) => points(Number(value))}
          />
          {children}
          {series.map(({ name, colour, of }, index) => (
            // The first is wider, so that it shows under the second where both are the same.
            <Line
              key={name}
              name={name}
              dataKey={of}
              connectNulls
              stroke={colour}
              strokeWidth={index === 0 ? 3 : 1.5}
              dot={{ r: index === 0 ? 4.5 : 2.5, fill: colour, strokeWidth: 0 }}
              isAnimationActive={false}
            />
          ))}
        </LineChart>
      ) : (
        <p className="state">{missing}</p>
      )}
    </figure>
  );
}
