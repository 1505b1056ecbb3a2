import { expect, test } from "vitest";
import { routingOf } from "./routing";
import { extentOf, rowsOf } from "./spans";

let nextId = 0;
const usage = { inputTokens: 7, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 3 };
const span = (kind, name, children = [], more = {}) => ({
  run: "r",
  id: nextId++,
  kind,
  name,
  children,
  usage,
  ...more,
});

test("handoffs, delegation, mail and tools each make their own leg", () => {
  const { legs, stops } = routingOf(
    span("run", "desk", [
      span("agent", "desk", [span("model", "reply"), span("tool", "transfer_to_billing")]),
      span(
        "agent",
        "billing",
        [
          span("tool", "refund", [span("call", "crm.refund")]),
          span("tool", "refund"),
          span("tool", "ask_checker", [span("agent", "checker", [span("model", "reply"), span("model", "reply")])]),
          span("tool", "send_email", [span("mail", "auditor", [span("run", "auditor", [span("agent", "auditor")])])]),
        ],
        { why: { cause: "handoff" } },
      ),
    ]),
  );

  expect(legs.map(({ from, how, to, times }) => `${from} ${how} ${to} ${times}`)).toEqual([
    "agent desk handoff agent billing 1",
    "agent billing call tool refund 2",
    "agent billing delegate agent checker 1",
    "agent billing mail agent auditor 1",
  ]);
  expect(stops.map(({ name, tokens }) => `${name} ${tokens}`)).toEqual([
    "desk 10",
    "billing 0",
    "refund 0",
    "checker 20",
    "auditor 0",
  ]);
});

test("a waterfall reaches to the end of a run that outlasts the root, and not back to reused steps", () => {
  const during = (start, end) => ({ startedAt: new Date(start).toISOString(), endedAt: new Date(end).toISOString() });
  const root = span(
    "run",
    "desk",
    [span("model", "reply", [], { ...during(0, 0), reused: true }), span("run", "late", [], during(1500, 4000))],
    during(1000, 2000),
  );

  expect(extentOf(root, 9000)).toEqual({ start: 1000, length: 3000 });
  expect(rowsOf(root, new Set([`r.${root.id}`]))).toHaveLength(1);
});
