import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { liveRevisionQuery, meQuery, projectsQuery } from "../api/queries";
import type { Choice } from "./TemplateChoice";
import { BLANK } from "./templates";

/** A template with its variables' values. For the administrator, these start as those of the example project of its name. */
export function useChoice(): [Choice, (choice: Choice) => void] {
  const [{ template, values }, setChoice] = useState<Choice>({ template: BLANK, values: {} });
  const isAdministrator = useQuery(meQuery()).data?.administrator ?? false;
  const exists = useQuery(projectsQuery).data?.some(({ name, live }) => name === template.name && live) ?? false;
  const example = useQuery({
    ...liveRevisionQuery(template.name),
    enabled: isAdministrator && exists && template.variables.length > 0,
  });
  return [{ template, values: { ...example.data?.variables, ...values } }, setChoice];
}
