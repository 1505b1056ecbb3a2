import type { Schemas } from "../api/client";

type Mail = Schemas["FiledMail"];

/** What mail calls the mailbox's owner. */
export const PERSON = "user";

const PREVIEW_LENGTH = 200;

export function nameOf(party: string): string {
  return party === PERSON ? "You" : party;
}

/** A reply goes to the mail for which a run is waiting, even if others have come since. */
export function mailToAnswer(mails: Mail[]): Mail | undefined {
  return mails.findLast((mail) => mail.awaitsReply) ?? mails.at(-1);
}

/** The person's mail that an agent has yet to answer. One that itself answers a question begins no run. */
export function unansweredMail(mails: Mail[]): Mail | undefined {
  const last = mails.at(-1);
  return last?.from === PERSON && last.run ? last : undefined;
}

/** The start of a mail without the commonest marks of Markdown. */
export function previewOf(text: string): string {
  return text
    .slice(0, PREVIEW_LENGTH)
    .replace(/!?\[([^\]]*)]\([^)]*\)?/g, "$1")
    .replace(/(^|\s)(#{1,6}(?=\s)|```\w*)|\*\*|`|\|(\s*:?-{3,}:?\s*\|)*/g, " ")
    .replace(/\s+([.,:;!?](\s|$))/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
