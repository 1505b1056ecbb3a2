import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Pencil, Plus, Trash2, User, Users } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "../api/client";
import { meQuery } from "../api/queries";
import { useProject } from "../app/project";
import { Button, IconButton } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { FilterInput } from "../ui/FilterInput";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { MemberDialog, nameOfMember } from "./MemberDialog";
import { membersQuery } from "./queries";
import { RoleBadges } from "./Roles";
import { matches } from "./text";

type Member = Schemas["MemberView"];

export default function MembersPage() {
  const { project, me } = useProject();
  const client = useQueryClient();
  const members = useQuery({ ...membersQuery(project), refetchOnMount: "always" });
  const [search, setSearch] = useState("");
  const [editing, setEditing] = useState<{ member?: Member }>();
  const [removing, setRemoving] = useState<Member>();
  // One's own roles may be among those that changed.
  const refresh = () => Promise.all([members.refetch(), client.invalidateQueries(meQuery(project))]);

  const columns: Column<Member>[] = [
    {
      header: "Member",
      kind: "fills",
      cell: (member) => (
        <div className="stack tight">
          {" "}
          <span className="row">
            {member.group ? <Users role="img" aria-label="Group" /> : <User role="img" aria-label="User" />}
            <span className="clipped">
              {nameOfMember(member)} <span className="muted">{member.name && member.email}</span>
            </span>
          </span>
          <div className="narrow-only">
            <RoleBadges roles={member.roles} />
          </div>
        </div>
      ),
    },
    { header: "Roles", wideOnly: true, cell: (member) => <RoleBadges roles={member.roles} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (member) =>
        member.fromFile ? (
          <span className="muted small">In the project file</span>
        ) : (
          <>
            <IconButton icon={Pencil} label={`Change ${nameOfMember(member)}`} onPress={() => setEditing({ member })} />
            <IconButton icon={Trash2} label={`Remove ${nameOfMember(member)}`} onPress={() => setRemoving(member)} />
          </>
        ),
    },
  ];
  return (
    <Page
      title="Members"
      actions={
        <Button variant="primary" icon={Plus} onPress={() => setEditing({})}>
          Add a member
        </Button>
      }
    >
      <Loaded
        query={members}
        empty={
          <Empty icon={Users} title="No members yet">
            Give roles to people who sign in, or to their groups. Programs use keys instead.
          </Empty>
        }
      >
        {(all) => {
          const rows = all
            .filter((one) => matches(search, [one.name, one.email, one.user, one.group, ...one.roles]))
            .sort((a, b) => nameOfMember(a).localeCompare(nameOfMember(b)));
          return (
            <>
              <div className="row wrap admin-lead">
                <p className="muted">A person has their own roles and those of their groups.</p>
                <FilterInput label="Search members" value={search} onChange={setSearch} />
              </div>
              {rows.length > 0 ? (
                <Table label="Members" columns={columns} rows={rows} keyOf={(member) => member.id} />
              ) : (
                <Empty title="No member matches" />
              )}
            </>
          );
        }}
      </Loaded>
      {editing && <MemberDialog member={editing.member} onSaved={refresh} onClose={() => setEditing(undefined)} />}
      {removing && (
        <FormDialog
          title={`Remove ${nameOfMember(removing)}?`}
          submitLabel="Remove"
          destructive
          onClose={() => setRemoving(undefined)}
          onSubmit={async () => {
            await api.DELETE("/api/v1/projects/{project}/members/{id}", {
              params: { path: { project, id: removing.id } },
            });
            await refresh();
          }}
        >
          <p>{removing.user === me.id ? "You lose" : "They lose"} these roles at once. Conversations and keys stay.</p>
        </FormDialog>
      )}
    </Page>
  );
}
