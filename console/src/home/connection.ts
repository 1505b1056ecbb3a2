// What connecting a model changes in a project file.

export type ProjectFile = Record<string, unknown> & { providers?: Record<string, object> };

export interface Preset {
  label: string;
  protocol: "openai" | "anthropic" | "gemini" | "ollama";
  baseUrl: string;
  model: string;
  needsKey: boolean;
}

/** By the name that the provider gets in the project. */
export const PRESETS = {
  openai: {
    label: "OpenAI",
    protocol: "openai",
    baseUrl: "https://api.openai.com/v1",
    model: "gpt-4.1-mini",
    needsKey: true,
  },
  anthropic: {
    label: "Anthropic",
    protocol: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    model: "claude-sonnet-4-5",
    needsKey: true,
  },
  gemini: {
    label: "Google Gemini",
    protocol: "gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    model: "gemini-2.5-flash",
    needsKey: true,
  },
  openrouter: {
    label: "OpenRouter",
    protocol: "openai",
    baseUrl: "https://openrouter.ai/api/v1",
    model: "openai/gpt-4.1-mini",
    needsKey: true,
  },
  ollama: {
    label: "Ollama",
    protocol: "ollama",
    baseUrl: "http://127.0.0.1:11434",
    model: "llama3.2",
    needsKey: false,
  },
  custom: { label: "Another server with OpenAI's API", protocol: "openai", baseUrl: "", model: "", needsKey: false },
} satisfies Record<string, Preset>;

export interface Connection {
  provider: keyof typeof PRESETS;
  baseUrl: string;
  model: string;
}

/** A secret counts at once for every revision, so a key that is only being tried must not replace one in use. */
export function unusedSecretName(provider: string, taken: string[]): string {
  const base = `${provider.toUpperCase()}_API_KEY`;
  let name = base;
  for (let number = 2; taken.includes(name); number++) name = `${base}_${number}`;
  return name;
}

export function connected(
  file: ProjectFile,
  { provider, baseUrl, model }: Connection,
  secret: string | undefined,
): ProjectFile {
  const settings = {
    protocol: PRESETS[provider].protocol,
    baseUrl: baseUrl.trim(),
    apiKey: secret && `\${secret:${secret}}`,
  };
  return {
    ...file,
    providers: { ...file.providers, [provider]: { ...file.providers?.[provider], ...settings } },
    defaultModel: `${provider}/${model.trim()}`,
  };
}
