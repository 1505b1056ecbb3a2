import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, Swatch, TOOLTIP } from "../ui/chart";
import { count, duration, money } from "../ui/format";
import { percent, type Point } from "./groups";

interface Measure {
  title: string;
  format: (value: number) => string;
  /** Stacked on each other. */
  series: { key: Exclude<keyof Point, "group">; name: string; colour: string }[];
  /** Means do not add up, so over time they are a line. */
  isMean?: boolean;
  whole?: number;
  missing?: string;
}

const MEASURES: Measure[] = [
  {
    title: "Tokens",
    format: count,
    series: [
      { key: "input", name: "Input", colour: "var(--series-1)" },
      { key: "output", name: "Output", colour: "var(--usage-output)" },
    ],
  },
  {
    title: "Cost",
    format: money,
    series: [{ key: "cost", name: "Cost", colour: "var(--series-1)" }],
    missing: "These models have no prices. Add them in the Builder.",
  },
  {
    title: "Success rate",
    format: percent,
    series: [{ key: "success", name: "Success rate", colour: "var(--series-2)" }],
    isMean: true,
    whole: 1,
  },
  {
    title: "Mean latency",
    format: duration,
    series: [{ key: "mean", name: "Mean latency", colour: "var(--series-5)" }],
    isMean: true,
  },
];

const LONGEST_NAME = 18;
const ROW_HEIGHT = 26;

interface Props {
  points: Point[];
  /** Time runs from left to right. Names are listed downwards, where each has room. */
  isOverTime: boolean;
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

function Chart({ measure, ...props }: Props & { measure: Measure }) {
  const { title, series, missing = "Nothing was measured." } = measure;
  const isMeasured = props.points.some((point) => series.some(({ key }) => point[key] !== undefined));
  return (
    <figure className="card stack tight" aria-label={title}>
      <figcaption className="row">
        <strong className="grow">{title}</strong>
        {series.length > 1 && series.map(({ name, colour }) => <Swatch key={name} name={name} colour={colour} />)}
      </figcaption>
      {isMeasured ? <Plot measure={measure} {...props} /> : <p className="state">{missing}</p>}
    </figure>
  );
}

function Plot({ measure, points, isOverTime, labelOf, onChoose }: Props & { measure: Measure }) {
  const { title, format, series, whole, isMean } = measure;
  const shortened = (name: string) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name);
  const groups = { ...AXIS, dataKey: "group", tickFormatter: (group: string) => shortened(labelOf(group)) };
  const values = { ...AXIS, domain: [0, whole ?? "auto"] as const, tickFormatter: (value: number) => format(value) };
  return (
    <ComposedChart
      responsive
      className="usage-chart"
      style={{ height: isOverTime ? 160 : 40 + ROW_HEIGHT * points.length }}
      layout={isOverTime ? "horizontal" : "vertical"}
      data={points}
      aria-label={title}
      margin={{ top: 8, right: 16 }}
    >
      <CartesianGrid horizontal={isOverTime} vertical={!isOverTime} stroke="var(--line)" />
      {isOverTime ? (
        <>
          <XAxis {...groups} height={22} minTickGap={28} scale="band" />
          <YAxis {...values} width={56} niceTicks="snap125" />
        </>
      ) : (
        <>
          <XAxis {...values} height={22} type="number" niceTicks="snap125" />
          <YAxis {...groups} type="category" width="auto" interval={0} scale="band" />
        </>
      )}
      <Tooltip
        {...TOOLTIP}
        labelFormatter={(group) => labelOf(group as string)}
        formatter={(value) => format(Number(value))}
      />
      {series.map(({ key, name, colour }) =>
        isOverTime && isMean ? (
          <Line
            key={key}
            dataKey={key}
            name={name}
            stroke={colour}
            strokeWidth={1.5}
            dot={{ r: 2.5, fill: colour, strokeWidth: 0 }}
            activeDot={{ r: 4, strokeWidth: 0 }}
            isAnimationActive={false}
          />
        ) : (
          <Bar
            key={key}
            dataKey={key}
            name={name}
            fill={colour}
            stackId={title}
            maxBarSize={isOverTime ? 28 : 14}
            cursor="pointer"
            isAnimationActive={false}
            onClick={({ payload }) => onChoose((payload as Point).group)}
          />
        ),
      )}
    </ComposedChart>
  );
}
