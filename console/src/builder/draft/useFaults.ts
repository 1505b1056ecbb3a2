import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import type { Fault } from "../document/faults";
import type { JsonObject } from "../document/json";
import { checkFile } from "./calls";

const PAUSE_MS = 350;

/** What a save would say of the file, asked whenever the typing pauses. */
export function useFaults(project: string, file: JsonObject): Fault[] {
  const [settled, setSettled] = useState(file);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(file), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [file]);
  const text = useMemo(() => JSON.stringify(settled), [settled]);
  const { data, error } = useQuery({
    queryKey: [project, "check", text],
    queryFn: ({ signal }) => checkFile(project, settled, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return useMemo(
    () =>
      error
        ? [{ path: "", message: `The file could not be checked. ${error.message}`, severity: "warning" }]
        : (data ?? []),
    [data, error],
  );
}
