import createClient from "openapi-fetch";
import { ApiError } from "./problem";
import type { components, paths } from "./schema";
import { untilSignedIn } from "./signIn";

export type Schemas = components["schemas"];

/** `fetch` that outlasts an expired sign-in, and throws an `ApiError` for any answer but a success. */
export async function send(request: Request): Promise<Response> {
  const response = await fetch(request.clone()).catch((cause: unknown) => {
    throw request.signal.aborted ? cause : new ApiError(0, "unreachable", "Rookery cannot be reached.");
  });
  if (response.status === 401) {
    await untilSignedIn();
    return send(request);
  }
  if (!response.ok) throw await ApiError.of(response);
  return response;
}

export const api = createClient<paths>({ fetch: send });

/** The body of a call's answer. Failures have been thrown by then. */
export async function body<Data>(call: Promise<{ data?: Data }>): Promise<Data> {
  return (await call).data as Data;
}

/** The address of something in a project, for streams and downloads. */
export function projectUrl(project: string, rest: string): string {
  return `/api/v1/projects/${encodeURIComponent(project)}${rest}`;
}
