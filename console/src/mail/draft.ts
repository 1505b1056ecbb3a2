import { idempotencyKey } from "../api/runs";

/** Unsent mail. Its key lasts until it is edited, so sending it again after a failure cannot send it twice. */
export interface Draft {
  to: string;
  subject: string;
  body: string;
  key: string;
}

export const NO_DRAFT: Draft = { to: "", subject: "", body: "", key: "" };

export function edited(draft: Draft, changes: Partial<Omit<Draft, "key">>): Draft {
  return { ...draft, ...changes, key: idempotencyKey() };
}
