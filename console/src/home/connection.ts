// What connecting a model changes in a project file.
import { PRESETS, type Credential, type PresetId } from "./presets";

export type ProjectFile = Record<string, unknown> & { providers?: Record<string, object> };

export interface Connection {
  preset: PresetId;
  baseUrl: string;
  region: string;
  model: string;
  /** What was typed for each credential, by the end of its secret's name. */
  typed: Record<string, string>;
}

export interface NewSecret {
  name: string;
  value: string;
  path: Credential["path"];
}

/** It begins without credentials: one provider's must not go to another. */
export function connectionTo(preset: PresetId): Connection {
  const { baseUrl = "", region = "", model } = PRESETS[preset];
  return { preset, baseUrl, region, model, typed: {} };
}

export function isComplete({ preset, baseUrl, region, model, typed }: Connection): boolean {
  const { credentials, region: usualRegion } = PRESETS[preset];
  const needed = credentials.filter(({ isOptional }) => !isOptional).map(({ secret }) => typed[secret]);
  return [usualRegion ? region : baseUrl, model, ...needed].every((text) => text?.trim());
}

/** A secret counts at once for every revision, so a key that is only being tried must not replace one in use. */
export function secretsOf({ preset, typed }: Connection, taken: string[]): NewSecret[] {
  return PRESETS[preset].credentials.flatMap(({ secret, path }) => {
    const base = `${PRESETS[preset].name.toUpperCase()}_${secret}`;
    let name = base;
    for (let number = 2; taken.includes(name); number++) name = `${base}_${number}`;
    const value = typed[secret]?.trim();
    return value ? [{ name, value, path }] : [];
  });
}

/** A provider of that name keeps its prices and limits, and loses its address and credentials. */
export function connected(file: ProjectFile, connection: Connection, secrets: NewSecret[]): ProjectFile {
  const { name, protocol } = PRESETS[connection.preset];
  const credentials: Record<string, unknown> = { apiKey: undefined, serviceAccount: undefined, accessKey: undefined };
  for (const secret of secrets) {
    const [key, inner] = secret.path;
    const reference = `\${secret:${secret.name}}`;
    credentials[key] = inner ? { ...(credentials[key] as object | undefined), [inner]: reference } : reference;
  }
  const place = { baseUrl: connection.baseUrl.trim() || undefined, region: connection.region.trim() || undefined };
  return {
    ...file,
    providers: { ...file.providers, [name]: { ...file.providers?.[name], protocol, ...place, ...credentials } },
    defaultModel: `${name}/${connection.model.trim()}`,
  };
}
