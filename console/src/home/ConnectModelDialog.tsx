import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, body } from "../api/client";
import { allPages } from "../api/paging";
import { ApiError } from "../api/problem";
import { useProject } from "../app/project";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { asText } from "../ui/format";
import { ErrorNotice, Notice } from "../ui/Notice";
import { toast } from "../ui/toasts";
import { connected, connectionTo, isComplete, secretsOf, type NewSecret } from "./connection";
import { ConnectionFields } from "./ConnectionFields";
import { liveFile, save } from "./saving";
import { useRelease } from "./useRelease";

export function ConnectModelDialog({ onClose }: { onClose: () => void }) {
  const { project } = useProject();
  const showSaved = useRelease();
  const [connection, setConnection] = useState(connectionTo("openai"));
  const secretPath = (name: string) => ({ params: { path: { project, name } } });
  const store = ({ name, value }: NewSecret) =>
    api.PUT("/api/v1/projects/{project}/secrets/{name}", { ...secretPath(name), body: { value } });
  const forget = ({ name }: NewSecret) => api.DELETE("/api/v1/projects/{project}/secrets/{name}", secretPath(name));
  const testing = useRef<Promise<unknown>>(undefined);

  async function newSecrets(): Promise<NewSecret[]> {
    const taken = await allPages((cursor) =>
      api.GET("/api/v1/projects/{project}/secrets", { params: { path: { project }, query: { cursor } } }),
    );
    return secretsOf(
      connection,
      taken.map(({ name }) => name),
    );
  }

  /** The test takes the way of every run, so it needs a revision: a draft, whose secrets are deleted afterwards. */
  async function askModel(): Promise<string> {
    const { file, base } = await liveFile(project);
    const secrets = await newSecrets();
    try {
      for (const secret of secrets) await store(secret);
      const { revision } = await save(project, connected(file, connection, secrets), base, true);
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
      await Promise.allSettled(secrets.map(forget));
    }
  }
  const test = useMutation({ meta: { showsError: true }, mutationFn: () => (testing.current = askModel()) });

  async function connect() {
    await Promise.allSettled([testing.current]);
    const { file, base } = await liveFile(project);
    const secrets = await newSecrets();
    const changed = connected(file, connection, secrets);
    try {
      for (const secret of secrets) await store(secret);
      const saved = await save(project, changed, base);
      if (await showSaved(project, saved)) toast(`The team now uses ${String(changed.defaultModel)}.`);
    } catch (error) {
      // After any other failure the file may have been saved, and would need them.
      if (error instanceof ApiError && error.mistakes.length > 0) await Promise.allSettled(secrets.map(forget));
      throw error;
    }
  }

  return (
    <FormDialog title="Connect a model" submitLabel="Make it the default" onSubmit={connect} onClose={onClose}>
      <ConnectionFields
        value={connection}
        onChange={(next) => {
          setConnection(next);
          test.reset();
        }}
      />
      <div className="row">
        <Button isDisabled={!isComplete(connection)} isPending={test.isPending} onPress={() => test.mutate()}>
          Test
        </Button>
        <span className="muted small">Sends the model one short message.</span>
      </div>
      <div role="status">{test.isSuccess && <Notice tone="good">It answers: {test.data.slice(0, 300)}</Notice>}</div>
      <ErrorNotice error={test.error} />
    </FormDialog>
  );
}
