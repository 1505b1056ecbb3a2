import type { Schemas } from "../api/client";
import type { Tone } from "../ui/Notice";

/** As the project file has it. */
export interface DeclaredProvider {
  protocol?: string;
  baseUrl?: string;
  region?: string;
}

export interface Provider {
  name: string;
  /** Undefined for one of the operator's. */
  declared: DeclaredProvider | undefined;
  models: string[];
  calls: number;
  failedCalls: number;
  state: { tone: Tone; text: string };
}

interface Sources {
  declared: Record<string, DeclaredProvider>;
  choices: Schemas["ModelChoices"]["available"];
  secrets: string[];
  /** Recent calls, by model. */
  sums: Schemas["UsageSummary"][];
}

export function providersOf({ declared, choices, secrets, sums }: Sources): Provider[] {
  const own = new Map(Object.entries(declared));
  const names = new Set([...own.keys(), ...choices.map((choice) => choice.provider)]);
  return [...names].map((name) => {
    const models = choices.filter((choice) => choice.provider === name);
    const recent = sums.filter((sum) => sum.model?.split("/")[0] === name);
    const calls = recent.reduce((total, sum) => total + sum.calls, 0);
    const failedCalls = recent.reduce((total, sum) => total + sum.failedCalls, 0);
    const missing = secretsIn(own.get(name)).find((secret) => !secrets.includes(secret));
    const state: Provider["state"] = missing
      ? { tone: "bad", text: `The secret ${missing} is missing` }
      : models.some((model) => !model.isConfigured)
        ? { tone: "bad", text: "Not set up" }
        : stateAfter(calls, failedCalls);
    return { name, declared: own.get(name), models: models.map((model) => model.modelName), calls, failedCalls, state };
  });
}

function secretsIn(provider: DeclaredProvider = {}): string[] {
  return [...JSON.stringify(provider).matchAll(/\$\{secret:([\w-]+)}/g)].flatMap(([, name]) => name ?? []);
}

function stateAfter(calls: number, failedCalls: number): Provider["state"] {
  if (calls === 0) return { tone: "plain", text: "Set up" };
  if (failedCalls === calls) return { tone: "bad", text: "Failing" };
  return failedCalls > 0 ? { tone: "warning", text: "Some calls failed" } : { tone: "good", text: "Working" };
}
