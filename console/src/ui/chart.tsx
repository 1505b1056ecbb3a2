// The looks that all charts share.
export const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--muted)", fontSize: 11 } };

export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { stroke: "var(--line-strong)" },
  contentStyle: { background: "var(--raised)", border: "1px solid var(--line)", borderRadius: 6 },
  itemStyle: { color: "var(--muted)", padding: 0 },
  separator: ": ",
};

export function Swatch({ name, colour }: { name: string; colour: string }) {
  return (
    <span className="muted small">
      <span className="swatch" style={{ background: colour }} /> {name}
    </span>
  );
}
