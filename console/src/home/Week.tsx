import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { pageOf, useProject } from "../app/project";
import { Figures } from "../ui/facts";
import { count, money, totalTokens } from "../ui/format";
import { Section } from "../ui/Page";
import { Loaded } from "../ui/states";
import { lastSevenDays, sum, weekQuery } from "./activity";

const weekday = new Intl.DateTimeFormat("en", { weekday: "short", timeZone: "UTC" });

export function Week() {
  const { project, may } = useProject();
  const week = useQuery(weekQuery(project));
  return (
    <Section
      title="Last seven days"
      hint={!may.editor && "Your own calls. Editors see everybody's."}
      actions={may.editor && <Link to={pageOf(project, "usage")}>Usage</Link>}
    >
      <Loaded query={week}>
        {(sums) => {
          const calls = sum(sums, (part) => part.calls);
          const cost = sum(sums, (part) => part.knownCost);
          const hasUnpriced = sums.some((part) => part.unpricedCalls > 0);
          const days = lastSevenDays().map((day) => ({
            day,
            calls: sum(sums, (part) => (part.day === day ? part.calls : 0)),
          }));
          const most = Math.max(1, ...days.map((day) => day.calls));
          return (
            <div className="week">
              <Figures
                of={{
                  "Model calls": count(calls),
                  Succeeded: calls ? `${Math.floor(100 * (1 - sum(sums, (part) => part.failedCalls) / calls))}%` : "–",
                  Tokens: count(sum(sums, (part) => totalTokens(part.usage))),
                  [hasUnpriced && cost > 0 ? "Cost, where priced" : "Cost"]:
                    hasUnpriced && cost === 0 ? "unknown" : money(cost),
                }}
              />
              {/* Seven bars do not earn the chart library a place in the first page. */}
              <ol className="card week-bars" aria-label="Model calls by day">
                {days.map(({ day, calls }) => (
                  <li key={day}>
                    <span className="muted small">{count(calls)}</span>
                    <span className="week-bar" style={{ height: (96 * calls) / most }} />
                    <span className="muted small">{weekday.format(new Date(day))}</span>
                  </li>
                ))}
              </ol>
            </div>
          );
        }}
      </Loaded>
    </Section>
  );
}
