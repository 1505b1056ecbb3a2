import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { api, type Schemas } from "../api/client";
import { useProject } from "../app/project";
import { FormDialog } from "../ui/Dialog";
import { Segments, TextField } from "../ui/fields";
import { membersQuery, usersQuery } from "./queries";
import { RolesField } from "./Roles";

type Member = Schemas["MemberView"];

const KINDS = { user: "A person", group: "A group" };

export function nameOfMember(member: Member): string {
  return member.group ?? member.name ?? member.email ?? member.user ?? "";
}

/** Without `member`, adds one. */
export function MemberDialog(props: { member?: Member; onSaved: () => Promise<unknown>; onClose: () => void }) {
  const { member, onSaved, onClose } = props;
  const { project, may } = useProject();
  const [kind, setKind] = useState<keyof typeof KINDS>(member?.group ? "group" : "user");
  const [who, setWho] = useState(member?.group ?? member?.user ?? "");
  const [roles, setRoles] = useState(member?.roles ?? ["user"]);
  const users = useQuery({ ...usersQuery, enabled: may.administrator }).data ?? [];
  const members = useQuery(membersQuery(project)).data;
  const suggestions = useId();

  async function save() {
    if (roles.length === 0) throw new Error("Choose at least one role.");
    // The API would replace the roles that they have.
    const known = members?.find((other) => !other.fromFile && other[kind] === who.trim());
    if (known && !member)
      throw new Error(`${nameOfMember(known)} is a member already. Change their roles in the list.`);
    await api.POST("/api/v1/projects/{project}/members", {
      params: { path: { project } },
      body: { [kind]: who.trim(), roles },
    });
    await onSaved();
  }
  return (
    <FormDialog
      title={member ? `Roles of ${nameOfMember(member)}` : "Add a member"}
      submitLabel={member ? "Save" : "Add"}
      onSubmit={save}
      onClose={onClose}
    >
      {!member && (
        <>
          <div>
            <Segments label="Kind of member" options={KINDS} value={kind} onChange={setKind} />
          </div>
          <TextField
            label={kind === "user" ? "User id" : "Group"}
            hint={
              kind === "user"
                ? "People see their id when they sign in and are in no project."
                : 'As the sign-in provider names it, or "everyone" for all who can sign in.'
            }
            required
            autoFocus
            list={suggestions}
            value={who}
            onChange={setWho}
          />
          <datalist id={suggestions}>
            {kind === "user"
              ? users.map(({ id, name, email }) => <option key={id} value={id} label={[name, email].join(" ")} />)
              : [...new Set(["everyone", ...users.flatMap((user) => user.groups)])].map((group) => (
                  <option key={group} value={group} />
                ))}
          </datalist>
        </>
      )}
      <RolesField roles={roles} onChange={setRoles} />
    </FormDialog>
  );
}
