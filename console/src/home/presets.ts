// The providers that the dialog offers, and the credentials that each asks for.

export interface Credential {
  label: string;
  /** The key of the provider's entry that refers to it, and perhaps a key within that. */
  path: [string] | [string, string];
  /** The end of its secret's name. */
  secret: string;
  isOptional?: boolean;
  isDocument?: boolean;
  hint?: string;
}

export interface Preset {
  label: string;
  /** The name that the provider gets in the project. */
  name: string;
  protocol: "openai" | "responses" | "anthropic" | "gemini" | "ollama" | "vertex" | "bedrock";
  baseUrl?: string;
  /** Only a cloud has one, and needs no address then. */
  region?: string;
  model: string;
  credentials: Credential[];
}

const KEPT = "It is kept as an encrypted secret of this project, and never shown again.";
const KEY: Credential = { label: "Key", path: ["apiKey"], secret: "API_KEY", hint: KEPT };
const OPTIONAL_KEY: Credential = { ...KEY, isOptional: true, hint: "Only if the server asks for one." };

const OPENAI = { name: "openai", baseUrl: "https://api.openai.com/v1", credentials: [KEY] };
const BEDROCK = {
  name: "bedrock",
  protocol: "bedrock",
  region: "us-east-1",
  model: "global.anthropic.claude-sonnet-4-5-20250929-v1:0",
} as const;

export type PresetId = keyof typeof ALL;

const ALL = {
  openai: { ...OPENAI, label: "OpenAI", protocol: "openai", model: "gpt-4.1-mini" },
  responses: {
    ...OPENAI,
    label: "OpenAI, with the Responses API",
    name: "openai_responses",
    protocol: "responses",
    model: "gpt-5-mini",
  },
  anthropic: {
    label: "Anthropic",
    name: "anthropic",
    protocol: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    model: "claude-sonnet-4-5",
    credentials: [KEY],
  },
  gemini: {
    label: "Google Gemini",
    name: "gemini",
    protocol: "gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    model: "gemini-2.5-flash",
    credentials: [KEY],
  },
  vertex: {
    label: "Google Vertex AI",
    name: "vertex",
    protocol: "vertex",
    region: "global",
    model: "gemini-2.5-flash",
    credentials: [
      {
        label: "Service account",
        path: ["serviceAccount"],
        secret: "SERVICE_ACCOUNT",
        isDocument: true,
        hint: `Paste the whole JSON key file. ${KEPT}`,
      },
    ],
  },
  bedrockKey: { ...BEDROCK, label: "Amazon Bedrock, with an API key", credentials: [KEY] },
  bedrockAccessKey: {
    ...BEDROCK,
    label: "Amazon Bedrock, with an access key",
    credentials: [
      { label: "Access key ID", path: ["accessKey", "id"], secret: "ACCESS_KEY_ID" },
      { label: "Secret access key", path: ["accessKey", "secret"], secret: "SECRET_ACCESS_KEY", hint: KEPT },
      {
        label: "Session token",
        path: ["accessKey", "sessionToken"],
        secret: "SESSION_TOKEN",
        isOptional: true,
        hint: "Only for temporary credentials.",
      },
    ],
  },
  openrouter: {
    label: "OpenRouter",
    name: "openrouter",
    protocol: "openai",
    baseUrl: "https://openrouter.ai/api/v1",
    model: "openai/gpt-4.1-mini",
    credentials: [KEY],
  },
  ollama: {
    label: "Ollama",
    name: "ollama",
    protocol: "ollama",
    baseUrl: "http://127.0.0.1:11434",
    model: "llama3.2",
    credentials: [OPTIONAL_KEY],
  },
  custom: {
    label: "Another server with OpenAI's API",
    name: "custom",
    protocol: "openai",
    model: "",
    credentials: [OPTIONAL_KEY],
  },
} satisfies Record<string, Preset>;

export const PRESETS: Record<PresetId, Preset> = ALL;
