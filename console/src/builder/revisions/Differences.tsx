import { structuredPatch } from "diff";
import { useMemo } from "react";
import { plural } from "../../ui/format";
import type { JsonObject } from "../document/json";
import { toYaml } from "../document/yaml";

const MOST_LINES = 3000;
const PATIENCE_MS = 2000;

/** Without `from`, all of `to` is new. */
export function Differences({ from, to }: { from: JsonObject | undefined; to: JsonObject }) {
  const lines = useMemo(() => {
    const options = { context: 4, timeout: PATIENCE_MS };
    const patch = structuredPatch("", "", from ? toYaml(from) : "", toYaml(to), undefined, undefined, options);
    return patch?.hunks.flatMap((hunk) => [...(hunk.newStart > 1 ? [`  ⋯ line ${hunk.newStart}`] : []), ...hunk.lines]);
  }, [from, to]);
  if (!lines) return <p className="muted">The two files differ too much to be compared.</p>;
  if (lines.length === 0) return <p className="muted">There are no differences.</p>;
  return (
    <pre className="differences" tabIndex={0} role="group" aria-label="Differences">
      {lines.slice(0, MOST_LINES).map((line, index) => {
        const Line = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
        return <Line key={index}>{`${line.charAt(0)} ${line.slice(1)}`}</Line>;
      })}
      {lines.length > MOST_LINES && <span>⋯ and {plural(lines.length - MOST_LINES, "more line")}</span>}
    </pre>
  );
}
