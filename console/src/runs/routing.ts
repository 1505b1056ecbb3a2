// Who passed work to whom in a trace. Each agent and tool is one stop, however often it was used.
import { totalTokens } from "../ui/format";
import type { Span } from "./spans";

export interface Stop {
  id: string;
  name: string;
  kind: "agent" | "tool";
  uses: number;
  tokens: number;
  hasFailed: boolean;
  /** Its first span, which choosing it shows. */
  span: Span;
}

export interface Leg {
  from: string;
  to: string;
  how: string;
  times: number;
}

const AGENT_KINDS = ["agent", "sequential", "parallel", "loop", "router"];

function isAgent(span: Span): boolean {
  return AGENT_KINDS.includes(span.kind);
}

/** A tool that hands over, delegates or mails is shown as the leg to that agent. */
function isPlainTool(span: Span): boolean {
  const leadsToAgent = (below: Span): boolean => isAgent(below) || below.children.some(leadsToAgent);
  return (
    span.kind === "tool" && !span.name.startsWith("transfer_to_") && span.name !== "escalate" && !leadsToAgent(span)
  );
}

export function routingOf(root: Span): { stops: Stop[]; legs: Leg[] } {
  const stops = new Map<string, Stop>();
  const legs = new Map<string, Leg>();

  function arrive(span: Span, kind: Stop["kind"], from: Stop | undefined, how: string): Stop {
    const id = `${kind} ${span.name}`;
    const stop = stops.get(id) ?? { id, name: span.name, kind, uses: 0, tokens: 0, hasFailed: false, span };
    stops.set(id, stop);
    stop.uses++;
    stop.hasFailed ||= span.status === "failed";
    if (from) {
      const key = JSON.stringify([from.id, id, how]);
      legs.set(key, { from: from.id, to: id, how, times: (legs.get(key)?.times ?? 0) + 1 });
    }
    return stop;
  }

  function visitChildren(parent: Span, above: Stop | undefined, how: string) {
    let previous: Stop | undefined;
    for (const span of parent.children) {
      if (isAgent(span)) {
        const cause = span.why?.cause;
        const isHandedTo = previous && (cause === "handoff" || cause === "escalation");
        previous = isHandedTo ? arrive(span, "agent", previous, cause) : arrive(span, "agent", above, how);
        visitChildren(span, previous, span.kind === "agent" ? "delegate" : span.kind === "router" ? "route" : "step");
        continue;
      }
      if (span.kind === "model" && above) above.tokens += totalTokens(span.usage);
      if (isPlainTool(span)) arrive(span, "tool", above, "call");
      visitChildren(span, above, span.kind === "mail" ? "mail" : how);
    }
  }

  visitChildren(root, undefined, "");
  return { stops: [...stops.values()], legs: [...legs.values()] };
}
