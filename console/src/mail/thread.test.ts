import { expect, test } from "vitest";
import { edited, NO_DRAFT } from "./draft";
import { mailToAnswer, previewOf, unansweredMail } from "./thread";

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

test("a preview reads as plain text", () => {
  expect(previewOf("## Summary\n\nUp by **12%**, see [the report](https://example.com) or `A17`.")).toBe(
    "Summary Up by 12%, see the report or A17.",
  );
  expect(previewOf("| Month | Orders | |---|---| | May | 4 |")).toBe("Month Orders May 4");
  expect(previewOf("Order #17 of snake_case costs 2 * 3")).toBe("Order #17 of snake_case costs 2 * 3");
});
