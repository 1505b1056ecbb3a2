import { useState } from "react";
import { Badge } from "../ui/Badge";
import { Checkbox, TextField } from "../ui/fields";
import "./admin.css";
import { wordsOf } from "./text";

const BUILT_IN = {
  user: "chats and writes mail",
  editor: "builds, releases and manages secrets",
  owner: "edits, and manages keys and members",
  reviewer: "reads everybody's conversations",
};

const isBuiltIn = (role: string) => Object.hasOwn(BUILT_IN, role);

export function RoleBadges({ roles }: { roles: string[] }) {
  return (
    <span className="row admin-badges">
      {roles.toSorted().map((role) => (
        <Badge key={role} tone={isBuiltIn(role) && role !== "user" ? "accent" : "plain"}>
          {role}
        </Badge>
      ))}
    </span>
  );
}

export function RolesField({ roles, onChange }: { roles: string[]; onChange: (roles: string[]) => void }) {
  const [ticked, setTicked] = useState(roles.filter(isBuiltIn));
  const [others, setOthers] = useState(roles.filter((role) => !isBuiltIn(role)).join(", "));
  function change(ticked: string[], others: string) {
    setTicked(ticked);
    setOthers(others);
    onChange(wordsOf([...ticked, others].join()));
  }
  return (
    <>
      <fieldset className="admin-choices">
        <legend>Roles</legend>
        {Object.entries(BUILT_IN).map(([role, meaning]) => (
          <Checkbox
            key={role}
            label={
              <>
                <span className="admin-role">{role}</span> <span className="muted small">{meaning}</span>
              </>
            }
            checked={ticked.includes(role)}
            onChange={(isOn) => change(isOn ? [...ticked, role] : ticked.filter((other) => other !== role), others)}
          />
        ))}
      </fieldset>
      <TextField
        label="Other roles"
        hint="Those that agents and approvals ask for, with commas between them."
        value={others}
        onChange={(text) => change(ticked, text)}
      />
    </>
  );
}
