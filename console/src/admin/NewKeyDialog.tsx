import { useState } from "react";
import { api, body, projectUrl, type Schemas } from "../api/client";
import { useProject } from "../app/project";
import { Button, CopyButton } from "../ui/Button";
import { Dialog, FormDialog } from "../ui/Dialog";
import { Checkbox, SelectField, TextArea, TextField } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { RolesField } from "./Roles";
import { attributesOf, wordsOf } from "./text";

type Key = Schemas["KeyView"];

const DAY_MS = 86_400_000;
const LIFETIMES_IN_DAYS = [7, 30, 90, 365];

export function NewKeyDialog({ onIssued, onClose }: { onIssued: (key: Key) => void; onClose: () => void }) {
  const { project } = useProject();
  const [user, setUser] = useState("");
  const [name, setName] = useState("");
  const [roles, setRoles] = useState(["user"]);
  const [days, setDays] = useState("");
  const [attributes, setAttributes] = useState("");
  const [actsForOthers, setActsForOthers] = useState(false);
  const [endUserRoles, setEndUserRoles] = useState("user");

  async function create() {
    if (roles.length === 0) throw new Error("Choose at least one role.");
    const request = {
      user: user.trim(),
      name: name.trim() || undefined,
      roles,
      expiresAt: days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined,
      attributes: attributesOf(attributes),
      endUsers: actsForOthers ? { roles: wordsOf(endUserRoles) } : undefined,
    };
    onIssued(await body(api.POST("/api/v1/projects/{project}/keys", { params: { path: { project } }, body: request })));
  }
  return (
    <FormDialog title="New key" submitLabel="Create" onSubmit={create} onClose={onClose}>
      <TextField
        label="Stands for"
        hint="A user's name. Keys of one user share that user's conversations."
        required
        autoFocus
        maxLength={255}
        value={user}
        onChange={setUser}
      />
      <TextField label="Label" placeholder="Optional" maxLength={255} value={name} onChange={setName} />
      <RolesField roles={roles} onChange={setRoles} />
      <SelectField label="Expires" value={days} onChange={setDays}>
        <option value="">Never</option>
        {LIFETIMES_IN_DAYS.map((days) => (
          <option key={days} value={days}>
            In {days} days
          </option>
        ))}
      </SelectField>
      <details>
        <summary className="muted">Attributes and end users</summary>
        <div className="stack admin-more">
          <TextArea
            label="Attributes"
            hint="One name=value on each line. Agents get them as {user.name}."
            placeholder="plan=gold"
            rows={2}
            value={attributes}
            onChange={setAttributes}
          />
          <Checkbox
            label="It acts for end users, whom it names in X-Rookery-User"
            checked={actsForOthers}
            onChange={setActsForOthers}
          />
          {actsForOthers && <TextField label="End users' roles" value={endUserRoles} onChange={setEndUserRoles} />}
        </div>
      </details>
    </FormDialog>
  );
}

export function IssuedKeyDialog({ issued, onClose }: { issued: Key; onClose: () => void }) {
  const { project } = useProject();
  const key = issued.key ?? "";
  const example = [
    `curl ${location.origin}${projectUrl(project, "/runs")}`,
    `-H "Authorization: Bearer $ROOKERY_KEY"`,
    `-H 'Content-Type: application/json' -d '{"input": "Hello"}'`,
  ].join(" \\\n  ");
  return (
    <Dialog title={`The key of ${issued.user}`} wide onClose={onClose}>
      <Notice tone="warning">Copy it now. It is not stored, and cannot be shown again.</Notice>
      <div className="row">
        <input className="mono grow" aria-label="Key" readOnly value={key} onFocus={(event) => event.target.select()} />
        <CopyButton text={key} label="Copy the key" />
      </div>
      <div className="row">
        <pre className="grow">{example}</pre>
        <CopyButton text={example} label="Copy the command" />
      </div>
      <div className="actions">
        <Button variant="primary" onPress={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
