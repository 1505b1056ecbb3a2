export interface Mistake {
  path: string;
  message: string;
}

/** An answer that was not a success. `code` is the API's, or `unreachable` if there was no answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly mistakes: Mistake[] = [],
  ) {
    super(detail);
  }

  static async of(response: Response): Promise<ApiError> {
    // A proxy's error page is no JSON, and the chat routes say `error` for `detail`.
    const body: { code?: string; detail?: string; error?: string; errors?: Mistake[] } = await response
      .json()
      .catch(() => ({}));
    const detail = body.detail ?? body.error ?? `Rookery answered with status ${response.status}.`;
    return new ApiError(response.status, body.code ?? "unknown", detail, body.errors);
  }
}

/** Whether asking again may help. */
export function isPassing(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
}
