// Reads and changes a suite without overwriting anybody.
import { api, body, projectUrl, send, type Schemas } from "../api/client";
import { ApiError } from "../api/problem";
import { exactJson } from "../ui/json";

export type Suite = Schemas["Suite"];
export type Case = Schemas["Case"];
export type SuiteSaved = Schemas["SuiteSaved"];

export const FILE_TYPES: Record<string, string> = {
  yaml: "application/yaml",
  yml: "application/yaml",
  json: "application/json",
  jsonl: "application/jsonl",
  ndjson: "application/jsonl",
  csv: "text/csv",
  tsv: "text/csv",
};

export async function fetchSuite(project: string, suite: string): Promise<Suite> {
  const params = { path: { project, suite } };
  return exactJson(
    await body(api.GET("/api/v1/projects/{project}/evals/{suite}", { params, parseAs: "text" })),
  ) as Suite;
}

/** `version` is the one that is replaced, and 0 for a new suite. */
export function saveSuite(project: string, suite: string, content: Suite, version = 0): Promise<SuiteSaved> {
  const params = { path: { project, suite }, header: { "If-Match": `"${version}"` } };
  return body(api.PUT("/api/v1/projects/{project}/evals/{suite}", { params, body: content }));
}

export function isOvertaken(error: unknown): boolean {
  return error instanceof ApiError && error.status === 412;
}

/** If somebody else has saved meanwhile, `change` is given their version, and throws if it clashes with that. */
export async function changeSuite(project: string, name: string, known: Suite, change: (suite: Suite) => Suite) {
  const save = (suite: Suite) => saveSuite(project, name, change(suite), suite.version);
  try {
    return await save(known);
  } catch (error) {
    if (!isOvertaken(error)) throw error;
    return save(await fetchSuite(project, name));
  }
}

/** Without `after`, the case is removed. */
export function withCase(suite: Suite, place: number, before: Case, after?: Case): Suite {
  const { cases = [] } = suite;
  const wanted = JSON.stringify(before);
  const isIt = (other: Case | undefined) => JSON.stringify(other) === wanted;
  const index = isIt(cases[place]) ? place : cases.findIndex(isIt);
  if (index < 0)
    throw new Error("Somebody else has changed or removed this case. Copy what you need, and open it again.");
  return { ...suite, cases: cases.toSpliced(index, 1, ...(after ? [after] : [])) };
}

/** Adds the file's cases, or with `replaced` takes the place of that version. The server tells the file's encoding. */
export async function upload(project: string, suite: string, file: File, replaced?: number): Promise<SuiteSaved> {
  const type = FILE_TYPES[file.name.split(".").at(-1)?.toLowerCase() ?? ""];
  if (!type) throw new Error("The file's name must end in .yaml, .json, .jsonl or .csv. Save a workbook as CSV UTF-8.");
  const address = projectUrl(project, `/evals/${encodeURIComponent(suite)}`);
  const headers = { "Content-Type": type };
  const bytes = await file.arrayBuffer();
  const request =
    replaced === undefined
      ? new Request(`${address}/cases`, { method: "POST", headers, body: bytes })
      : new Request(address, { method: "PUT", headers: { ...headers, "If-Match": `"${replaced}"` }, body: bytes });
  return (await send(request)).json();
}
