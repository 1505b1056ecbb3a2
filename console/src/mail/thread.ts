import type { Schemas } from "../api/client";

type Mail = Schemas["FiledMail"];

/** What mail calls the mailbox's owner. */
export const PERSON = "user";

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
