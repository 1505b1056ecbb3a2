import { useRevisions } from "../api/revisions";
import { useProject } from "../app/project";
import { SelectField } from "../ui/fields";

/** The revision that is offered first: the newest if it is a draft, else the live one. */
export function useLatestRevision(): number | undefined {
  const { project, live } = useProject();
  const newest = useRevisions(project).data?.[0];
  return newest && !newest.wasLive ? newest.revision : live;
}

export function RevisionField({
  value,
  onChange,
}: {
  value: number | undefined;
  onChange: (revision: number) => void;
}) {
  const { project } = useProject();
  const { data, error, hasNextPage } = useRevisions(project);
  return (
    <SelectField
      label="Revision"
      required
      hint={
        data?.length === 0
          ? "The project has none yet."
          : hasNextPage && "Older ones are in the builder’s list of revisions."
      }
      error={error?.message}
      value={String(value ?? "")}
      onChange={(chosen) => onChange(Number(chosen))}
    >
      {data?.map(({ revision, isLive, wasLive }) => (
        <option key={revision} value={revision}>
          {revision}
          {isLive ? " (live)" : wasLive ? "" : " (draft)"}
        </option>
      ))}
    </SelectField>
  );
}
