import { useQuery } from "@tanstack/react-query";
import { Wallet } from "lucide-react";
import { Meter } from "react-aria-components";
import { useNames } from "../admin/useNames";
import { api, body, type Schemas } from "../api/client";
import { useProject } from "../app/project";
import { count, money } from "../ui/format";
import { Empty, Loaded } from "../ui/states";
import { byUrgency, leftOf, shareOf } from "./allowance";
import { timeLabel } from "./groups";

const NEARLY_GONE = 0.8;

export function Budgets() {
  const { project, live, may } = useProject();
  const budgets = useQuery({
    queryKey: [project, "budgets"],
    queryFn: async () =>
      (await body(api.GET("/api/v1/projects/{project}/budgets", { params: { path: { project } } }))).items,
    enabled: live !== undefined,
    refetchInterval: 10_000,
  });
  const empty = (
    <Empty icon={Wallet} title="No budgets">
      {may.editor
        ? "A budget in the project file caps the tokens or the cost of the project, an agent or each user. One for each user shows here once they have spent from it."
        : "No budget is set for you."}
    </Empty>
  );
  if (live === undefined) return empty;
  return (
    <Loaded query={budgets} empty={empty}>
      {(budgets) => (
        <div className="usage-budgets">
          {budgets.toSorted(byUrgency).map((budget, index) => (
            <Budget key={index} budget={budget} />
          ))}
        </div>
      )}
    </Loaded>
  );
}

function Budget({ budget }: { budget: Schemas["BudgetState"] }) {
  const nameOf = useNames();
  const { operators, agent, user, tokens, cost } = budget;
  const holders = [agent && `Agent ${agent}`, user && nameOf(user)].filter(Boolean).join(", ");
  const title = operators ? "The operator's providers" : holders || "The project";
  return (
    <section className="card stack" aria-label={`${title}, each ${budget.per}`}>
      <div className="row">
        <h2 className="clipped grow">{title}</h2>
        <span className="muted">each {budget.per}</span>
      </div>
      {tokens != null && <Remainder label="Tokens" used={budget.usedTokens} limit={tokens} format={count} />}
      {cost != null && <Remainder label="Cost" used={budget.usedCost} limit={cost} format={money} />}
      <p className="muted small">Starts anew on {timeLabel("day", budget.resetsAt)}, at midnight UTC</p>
    </section>
  );
}

function Remainder(props: { label: string; used: number; limit: number; format: (value: number) => string }) {
  const { label, used, limit, format } = props;
  const share = shareOf(used, limit);
  const tone = share === 1 ? "bad" : share >= NEARLY_GONE ? "warning" : "accent";
  return (
    <div className="stack tight">
      <div className="row">
        <span className="grow">
          {label}: {format(used)} of {format(limit)}
        </span>
        <strong>{format(leftOf(used, limit))} left</strong>
      </div>
      <Meter className="usage-meter" aria-label={`${label} used`} value={share} maxValue={1}>
        <div style={{ width: `${share * 100}%`, background: `var(--${tone})` }} />
      </Meter>
    </div>
  );
}
