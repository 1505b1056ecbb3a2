import { expect, test } from "vitest";
import { edited, NO_DRAFT } from "./draft";
import { mailToAnswer, unansweredMail } from "./thread";

const question = { id: "question", from: "desk", awaitsReply: true };
const note = { id: "note", from: "desk", awaitsReply: false };

test("a reply answers the mail that is waited for, and else the last", () => {
  expect(mailToAnswer([question, note])).toBe(question);
  expect(mailToAnswer([{ ...question, awaitsReply: false }, note])).toBe(note);
});

test("only a last mail that began a run is owed an answer", () => {
  const order = { from: "user", run: "run" };
  expect(unansweredMail([note, order])).toBe(order);
  expect(unansweredMail([order, note])).toBeUndefined();
  expect(unansweredMail([question, { from: "user" }])).toBeUndefined();
});

test("an edit gives the draft another key", () => {
  const first = edited(NO_DRAFT, { body: "Hello" });
  const second = edited(first, { subject: "Greeting" });
  expect(second).toMatchObject({ body: "Hello", subject: "Greeting" });
  expect(second.key).not.toBe(first.key);
});
