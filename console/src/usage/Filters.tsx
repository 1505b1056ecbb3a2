import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useNames } from "../admin/useNames";
import { useProject } from "../app/project";
import { Button } from "../ui/Button";
import { FilterInput } from "../ui/FilterInput";
import { useAddress } from "../ui/useAddress";
import { timeLabel } from "./groups";
import { sumsQuery } from "./queries";
import { DAY_MS, dayOf, DIMENSIONS, rangeOf, RANGES, type Filter, type Parameter } from "./selection";

const OWN_TIMES = "own";

export function Filters({ filter }: { filter: Filter }) {
  const { may } = useProject();
  const { values, change } = useAddress<Parameter>();
  const range = rangeOf(values);
  const isOneHour = !range && filter.since.includes("T");
  return (
    <div className="row wrap usage-filters" role="group" aria-label="Filters">
      <select
        aria-label="Time"
        value={range ?? OWN_TIMES}
        onChange={({ target: { value } }) =>
          change(
            value === OWN_TIMES
              ? { range: "", since: filter.since.slice(0, 10) }
              : { range: value, since: "", until: "" },
          )
        }
      >
        {Object.entries(RANGES).map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
        <option value={OWN_TIMES}>{isOneHour ? `${timeLabel("hour", filter.since)} UTC` : "Choose days"}</option>
      </select>
      {!range && !isOneHour && (
        <>
          <label className="row muted">
            From
            <FilterInput
              type="date"
              label="From"
              max="9998-12-31"
              value={filter.since}
              onChange={(since) => since && change({ since })}
            />
          </label>
          <label className="row muted">
            to
            <FilterInput
              type="date"
              label="To"
              max="9998-12-31"
              value={filter.until ? dayOf(Date.parse(filter.until) - 1) : ""}
              onChange={(last) => change({ until: last && dayOf(Date.parse(last) + DAY_MS) })}
            />
          </label>
        </>
      )}
      <GroupSelect by="agent" filter={filter} />
      <GroupSelect by="model" filter={filter} />
      {may.editor && <GroupSelect by="user" filter={filter} />}
      {(filter.agent || filter.model || filter.user || !range) && (
        <Button
          variant="quiet"
          icon={X}
          onPress={() => change({ agent: "", model: "", user: "", since: "", until: "", by: "" })}
        >
          Clear
        </Button>
      )}
    </div>
  );
}

/** Offers those that have calls in the chosen time. */
function GroupSelect({ by, filter }: { by: "agent" | "model" | "user"; filter: Filter }) {
  const { project } = useProject();
  const { change } = useAddress<Parameter>();
  const nameOf = useNames();
  const sums = useQuery(sumsQuery(project, { since: filter.since, until: filter.until }, by)).data ?? [];
  const groups = new Set([...sums, filter].flatMap((holder) => holder[by] ?? []));
  return (
    <select
      className="usage-select"
      aria-label={DIMENSIONS[by]}
      value={filter[by] ?? ""}
      onChange={(event) => change({ [by]: event.target.value })}
    >
      <option value="">All {by}s</option>
      {[...groups].map((group) => (
        <option key={group} value={group}>
          {by === "user" ? nameOf(group) : group}
        </option>
      ))}
    </select>
  );
}
