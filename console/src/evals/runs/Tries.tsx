import { Link } from "react-router";
import type { Schemas } from "../../api/client";
import { pageOf, useProject } from "../../app/project";
import { Facts } from "../../ui/facts";
import { duration, money } from "../../ui/format";
import { CaseBadge, Unrecorded, Value } from "../parts";
import { points, routeText } from "../wording";

/** What was expected of a case, and what came of each try. */
export function Tries({ result }: { result: Schemas["CaseResult"] }) {
  const { project } = useProject();
  const { tries, method, threshold, expected } = result;
  return (
    <>
      <Value label="Expected" of={expected} />
      <p className="row wrap">
        <CaseBadge result={result} />
        <span className="muted">
          by {method}, which passes at {threshold}
        </span>
      </p>
      {tries.length === 0 && <p className="muted">No try has ended.</p>}
      {tries.map(({ score, reason, run, output, route, unrecorded, cost, seconds }, index) => (
        <div key={index} className="card stack">
          <Value label={tries.length > 1 ? `Reply of try ${index + 1}` : "Reply"} of={output} />
          <Unrecorded calls={unrecorded} />
          <Facts
            of={{
              Score: tries.length > 1 && points(score),
              Reason: reason,
              Route: routeText(route),
              Cost: cost !== null && money(cost),
              Time: seconds !== null && duration(seconds * 1000),
              Run: run && <Link to={pageOf(project, "runs", run)}>Trace</Link>,
            }}
          />
        </div>
      ))}
    </>
  );
}
