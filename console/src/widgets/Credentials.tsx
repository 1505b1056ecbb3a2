import { useState } from "react";
import { api, body } from "../api/client";
import { useProject } from "../app/project";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Section } from "../ui/Page";
import type { Widget } from "./widgets";

const CREDENTIALS = [
  {
    id: "key",
    name: "Public key",
    use: "In the embed code. It can only chat.",
    loss: "The chat stops on every site at once, until the site has the new embed code.",
  },
  {
    id: "adminKey",
    name: "Admin key",
    use: "Opens the admin page: instruction, model and looks.",
    loss: "Whoever has it is shut out at once. You get a new one.",
  },
  {
    id: "signingSecret",
    name: "Signing secret",
    use: "Signs the tokens that your site gives to identify().",
    loss: "Your site’s tokens are refused until it has the new secret, and anonymous visitors lose their conversations.",
  },
] as const;

export function Credentials({ widget, onReplaced }: { widget: Widget; onReplaced: (widget: Widget) => Promise<void> }) {
  const { project } = useProject();
  const [revoking, setRevoking] = useState<(typeof CREDENTIALS)[number]>();
  return (
    <Section title="Credentials" hint="Revoking one makes a new one in its place.">
      <div className="card stack">
        {CREDENTIALS.map((credential) => (
          <div key={credential.id} className="row">
            <div className="grow">
              <strong>{credential.name}</strong>
              <p className="muted">{credential.use}</p>
            </div>
            <Button aria-label={`Revoke the ${credential.name.toLowerCase()}`} onPress={() => setRevoking(credential)}>
              Revoke
            </Button>
          </div>
        ))}
      </div>
      {revoking && (
        <FormDialog
          title={`Revoke the ${revoking.name.toLowerCase()}?`}
          submitLabel="Revoke"
          destructive
          onClose={() => setRevoking(undefined)}
          onSubmit={async () => {
            const replaced = await body(
              api.POST("/api/v1/projects/{project}/widgets/{name}/revoke", {
                params: { path: { project, name: widget.name } },
                body: { credential: revoking.id },
              }),
            );
            setRevoking(undefined);
            await onReplaced(replaced);
          }}
        >
          <p>{revoking.loss}</p>
        </FormDialog>
      )}
    </Section>
  );
}
