import { ApiError } from "../api/problem";

interface Call {
  body?: object;
  visitor?: string;
  signal?: AbortSignal;
}

/** Calls the widget's routes with one of its keys. Unlike the console's client, it has no sign-in to wait for. */
export async function callWidget(key: string, method: string, path: string, { body, visitor, signal }: Call = {}) {
  const headers = new Headers({ Authorization: `Bearer ${key}` });
  if (body) headers.set("Content-Type", "application/json");
  if (visitor) headers.set("X-Rookery-Visitor", visitor);
  const response = await fetch(`/api/v1/widget${path}`, {
    method,
    headers,
    signal,
    credentials: "omit",
    body: body && JSON.stringify(body),
  }).catch((cause: unknown) => {
    throw signal?.aborted ? cause : new ApiError(0, "unreachable", "There is no connection. Try again shortly.");
  });
  if (!response.ok) throw await ApiError.of(response);
  return response;
}
