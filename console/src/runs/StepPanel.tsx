import { useQuery } from "@tanstack/react-query";
import { GitFork } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Schemas } from "../api/client";
import { stepQuery } from "../api/runs";
import { useProject } from "../app/project";
import { StatusBadge } from "../ui/Badge";
import { Button, CopyButton } from "../ui/Button";
import { Facts } from "../ui/facts";
import { asText, count, duration, money, plural, totalTokens } from "../ui/format";
import { parsedIfJson } from "../ui/json";
import { JsonTree } from "../ui/JsonTree";
import { Messages } from "../ui/Messages";
import { Notice } from "../ui/Notice";
import { Loaded } from "../ui/states";
import { ForkDialog } from "./ForkDialog";
import type { Span } from "./spans";

export function StepPanel({ span, revision, mayFork }: { span: Span; revision: number; mayFork: boolean }) {
  const { project } = useProject();
  const [isForking, setForking] = useState(false);
  // A run that has not begun has no steps.
  const hasBegun = span.kind !== "run" || span.children.length > 0;
  const step = stepQuery(project, span.run, span.id);
  const detail = useQuery({
    ...step,
    queryKey: [...step.queryKey, span.status],
    enabled: hasBegun,
    staleTime: Infinity,
  });
  const hasUsage = totalTokens(span.usage) > 0;
  return (
    <section className="step stack" aria-label="Step" tabIndex={0}>
      <div className="row">
        <h2 className="clipped">
          <span className="muted">{span.kind}</span> {span.name}
        </h2>
        <StatusBadge status={span.status} />
        <span className="grow" />
        {hasBegun && mayFork && (
          <Button icon={GitFork} onPress={() => setForking(true)}>
            Fork from here
          </Button>
        )}
      </div>
      {span.error && (
        <Notice tone="bad">
          {span.error.message} <code>{span.error.code}</code>
        </Notice>
      )}
      <Facts
        of={{
          Why: span.why && [span.why.cause, span.why.text].filter(Boolean).join(": "),
          Model: span.model,
          Began: span.startedAt && new Date(span.startedAt).toLocaleString(),
          Took: span.reused ? "Nothing: the fork reused it" : span.durationMs != null && duration(span.durationMs),
          Tokens: hasUsage && tokensOf(span.usage),
          Cost: hasUsage && (span.usage.cost == null ? "Unknown: the model has no price" : money(span.usage.cost)),
        }}
      />
      {hasBegun && (
        <Loaded query={detail}>
          {({ input, output, toolCalls, request, arguments: sent }) => (
            <>
              <Value title="Input" value={input} />
              <Value title="Sent to the server" value={sent} />
              <Value title="Result" value={typeof output === "string" ? parsedIfJson(output) : output} />
              {toolCalls.map((call, index) => (
                <Value key={index} title={`Calls ${call.name}`} value={call.arguments} />
              ))}
              {request && <ModelRequest request={request} />}
            </>
          )}
        </Loaded>
      )}
      {isForking && <ForkDialog span={span} revision={revision} onClose={() => setForking(false)} />}
    </section>
  );
}

function tokensOf(usage: Schemas["Usage"]): string {
  const parts = {
    in: usage.inputTokens,
    "from the cache": usage.cachedTokens,
    "into the cache": usage.cacheWriteTokens,
    out: usage.outputTokens,
    "of them reasoning": usage.reasoningTokens,
  };
  return Object.entries(parts)
    .filter(([, tokens]) => tokens > 0)
    .map(([name, tokens]) => `${count(tokens)} ${name}`)
    .join(", ");
}

function Part({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="stack tight">
      <div className="row">
        <h3 className="grow">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
}

function Value({ title, value }: { title: string; value: unknown }) {
  return value == null || value === "" ? null : (
    <Part title={title}>
      <JsonTree value={value} />
    </Part>
  );
}

function ModelRequest({ request }: { request: Schemas["ModelQuery"] }) {
  const { instruction, messages, tools, toolWarnings, generation, thinking, outputSchema } = request;
  const settings = Object.entries({ ...generation, thinking, outputSchema }).filter(
    ([, value]) => value != null && asText(value) !== "[]",
  );
  return (
    <Part title="Request" action={<CopyButton text={asText(request)} label="Copy the request as JSON" />}>
      <Messages messages={[{ run: "", role: "instruction", text: instruction }, ...messages]} />
      {tools.length > 0 && (
        <details>
          <summary className="muted">{plural(tools.length, "tool")} on offer</summary>
          <JsonTree value={Object.fromEntries(tools.map(({ name, ...rest }) => [name, rest]))} />
        </details>
      )}
      {toolWarnings.map(({ tool, model, losses }) => (
        <Notice key={`${model} ${tool}`} tone="warning">
          The schema of <code>{tool}</code> cannot be told to <code>{model}</code> in full. {losses.join(" ")}
        </Notice>
      ))}
      {settings.length > 0 && <JsonTree value={Object.fromEntries(settings)} />}
    </Part>
  );
}
