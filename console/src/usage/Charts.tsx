import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { count, duration, money } from "../ui/format";
import { percent, type Point } from "./groups";

interface Measure {
  title: string;
  format: (value: number) => string;
  /** Stacked on each other. */
  series: { key: Exclude<keyof Point, "group">; name: string; colour: string }[];
  whole?: number;
  missing?: string;
}

const MEASURES: Measure[] = [
  {
    title: "Tokens",
    format: count,
    series: [
      { key: "input", name: "Input", colour: "var(--series-1)" },
      { key: "output", name: "Output", colour: "var(--series-5)" },
    ],
  },
  {
    title: "Cost",
    format: money,
    series: [{ key: "cost", name: "Cost", colour: "var(--series-3)" }],
    missing: "These models have no prices. Add them in the Builder.",
  },
  {
    title: "Success rate",
    format: percent,
    series: [{ key: "success", name: "Success rate", colour: "var(--series-2)" }],
    whole: 1,
  },
  {
    title: "Mean latency",
    format: duration,
    series: [{ key: "mean", name: "Mean latency", colour: "var(--series-4)" }],
  },
];

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--muted)", fontSize: 11 } };
const LONGEST_TICK = 16;

interface Props {
  points: Point[];
  labelOf: (group: string) => string;
  onChoose: (group: string) => void;
}

export function Charts(props: Props) {
  return (
    <div className="usage-charts">
      {MEASURES.map((measure) => (
        <Chart key={measure.title} measure={measure} {...props} />
      ))}
    </div>
  );
}

function Chart({ measure, points, labelOf, onChoose }: Props & { measure: Measure }) {
  const { title, format, series, whole, missing = "Nothing was measured." } = measure;
  const isMeasured = points.some((point) => series.some(({ key }) => point[key] !== undefined));
  const tickOf = (label: string) => (label.length > LONGEST_TICK ? `${label.slice(0, LONGEST_TICK - 1)}…` : label);
  return (
    <figure className="card stack tight" aria-label={title}>
      <figcaption className="row">
        <strong className="grow">{title}</strong>
        {series.length > 1 &&
          series.map(({ name, colour }) => (
            <span key={name} className="muted small">
              <span className="usage-swatch" style={{ background: colour }} /> {name}
            </span>
          ))}
      </figcaption>
      {isMeasured ? (
        <BarChart responsive className="usage-chart" data={points} aria-label={title} margin={{ top: 8 }}>
          <CartesianGrid vertical={false} stroke="var(--line)" />
          <XAxis {...AXIS} dataKey="group" minTickGap={12} tickFormatter={(group: string) => tickOf(labelOf(group))} />
          <YAxis {...AXIS} width={62} domain={[0, whole ?? "auto"]} tickFormatter={(value: number) => format(value)} />
          <Tooltip
            isAnimationActive={false}
            cursor={{ fill: "var(--hover)" }}
            contentStyle={{ background: "var(--raised)", border: "1px solid var(--line)", borderRadius: 6 }}
            itemStyle={{ color: "var(--muted)", padding: 0 }}
            separator=": "
            labelFormatter={(group) => labelOf(String(group))}
            formatter={(value) => format(Number(value))}
          />
          {series.map(({ key, name, colour }) => (
            <Bar
              key={key}
              dataKey={key}
              name={name}
              fill={colour}
              stackId={title}
              maxBarSize={32}
              cursor="pointer"
              isAnimationActive={false}
              onClick={({ payload }) => onChoose((payload as Point).group)}
            />
          ))}
        </BarChart>
      ) : (
        <p className="state">{missing}</p>
      )}
    </figure>
  );
}
