import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, body } from "../api/client";
import { allPages } from "../api/paging";
import { useProject } from "../app/project";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { SelectField, TextField } from "../ui/fields";
import { asText } from "../ui/format";
import { ErrorNotice, Notice } from "../ui/Notice";
import { toast } from "../ui/toasts";
import { connected, PRESETS, unusedSecretName, type Connection } from "./connection";
import { liveFile, save, showRelease } from "./saving";

function presetOf(provider: Connection["provider"]): Connection {
  return { provider, baseUrl: PRESETS[provider].baseUrl, model: PRESETS[provider].model };
}

export function ConnectModelDialog({ onClose }: { onClose: () => void }) {
  const { project } = useProject();
  const client = useQueryClient();
  const [connection, setConnection] = useState(presetOf("openai"));
  const [key, setKey] = useState("");
  const { needsKey } = PRESETS[connection.provider];
  const secretPath = (name: string) => ({ params: { path: { project, name } } });
  const forget = (name: string) => api.DELETE("/api/v1/projects/{project}/secrets/{name}", secretPath(name));
  const testing = useRef<Promise<unknown>>(undefined);

  async function storeKey(): Promise<string | undefined> {
    if (!key.trim()) return undefined;
    const secrets = await allPages((cursor) =>
      api.GET("/api/v1/projects/{project}/secrets", { params: { path: { project }, query: { cursor } } }),
    );
    const name = unusedSecretName(
      connection.provider,
      secrets.map((secret) => secret.name),
    );
    await api.PUT("/api/v1/projects/{project}/secrets/{name}", { ...secretPath(name), body: { value: key.trim() } });
    return name;
  }

  /** The test takes the way of every run, so it needs a revision: a draft, whose key is deleted afterwards. */
  async function askModel(): Promise<string> {
    const { file, base } = await liveFile(project);
    const secret = await storeKey();
    try {
      const { revision } = await save(project, connected(file, connection, secret), base, true);
      const run = await body(
        api.POST("/api/v1/projects/{project}/runs", {
          params: { path: { project } },
          body: {
            agent: "rookery:model",
            revision,
            input: "This is a test of the connection. Greet me in a few words.",
          },
        }),
      );
      await api.DELETE("/api/v1/projects/{project}/sessions/{id}", { params: { path: { project, id: run.session } } });
      if (run.status !== "completed") throw new Error(run.error?.message ?? `The test was ${run.status}.`);
      return asText(run.output);
    } finally {
      if (secret) await forget(secret);
    }
  }
  const test = useMutation({ meta: { showsError: true }, mutationFn: () => (testing.current = askModel()) });

  async function connect() {
    await Promise.allSettled([testing.current]);
    const { file, base } = await liveFile(project);
    const secret = await storeKey();
    const changed = connected(file, connection, secret);
    await save(project, changed, base);
    await showRelease(client, project);
    toast(`The team now uses ${String(changed.defaultModel)}.`);
  }

  function change(next: Connection) {
    setConnection(next);
    test.reset();
  }
  const isComplete = connection.baseUrl.trim() && connection.model.trim() && (!needsKey || key.trim());

  return (
    <FormDialog title="Connect a model" submitLabel="Make it the default" onSubmit={connect} onClose={onClose}>
      <SelectField
        label="Provider"
        value={connection.provider}
        onChange={(provider) => {
          change(presetOf(provider as Connection["provider"]));
          // One provider's key must not go to another.
          setKey("");
        }}
      >
        {Object.entries(PRESETS).map(([name, { label }]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </SelectField>
      <TextField
        label="Key"
        type="password"
        required={needsKey}
        hint={
          needsKey
            ? "It is kept as an encrypted secret of this project, and never shown again."
            : "Only if the server asks for one."
        }
        value={key}
        onChange={(typed) => {
          setKey(typed);
          test.reset();
        }}
      />
      <TextField
        label="Model"
        required
        value={connection.model}
        onChange={(model) => change({ ...connection, model })}
      />
      <TextField
        label="Address"
        type="url"
        required
        hint="As Rookery's server reaches it."
        value={connection.baseUrl}
        onChange={(baseUrl) => change({ ...connection, baseUrl })}
      />
      <div className="row">
        <Button isDisabled={!isComplete} isPending={test.isPending} onPress={() => test.mutate()}>
          Test
        </Button>
        <span className="muted small">Sends the model one short message.</span>
      </div>
      <div role="status">{test.isSuccess && <Notice tone="good">It answers: {test.data.slice(0, 300)}</Notice>}</div>
      <ErrorNotice error={test.error} />
    </FormDialog>
  );
}
