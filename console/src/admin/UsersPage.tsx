import { useQuery } from "@tanstack/react-query";
import { Pencil, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "../api/client";
import { Badge } from "../ui/Badge";
import { Button, CopyButton, IconButton } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Facts, Time } from "../ui/facts";
import { Checkbox } from "../ui/fields";
import { FilterInput } from "../ui/FilterInput";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { usersQuery } from "./queries";
import { matches } from "./text";

type User = Schemas["UserView"];

const ROWS_AT_ONCE = 100;

const nameOf = (user: User) => user.name ?? user.email ?? user.subject;

export default function UsersPage() {
  const users = useQuery({ ...usersQuery, refetchOnMount: "always" });
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const [editing, setEditing] = useState<User>();
  const [deleting, setDeleting] = useState<User>();
  const found = users.data
    ?.filter((user) => matches(search, [user.id, nameOf(user), user.email, ...user.groups]))
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const columns: Column<User>[] = [
    {
      header: "User",
      kind: "fills",
      cell: (user) => (
        <>
          {nameOf(user)} {user.administrator && <Badge tone="accent">administrator</Badge>}{" "}
          {user.disabled && <Badge tone="bad">disabled</Badge>}
        </>
      ),
    },
    { header: "Email", wideOnly: true, cell: (user) => user.email },
    { header: "Last seen", wideOnly: true, cell: (user) => user.lastSeenAt && <Time at={user.lastSeenAt} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (user) => (
        <>
          <CopyButton text={user.id} label={`Copy the id of ${nameOf(user)}`} />
          <IconButton icon={Pencil} label={`Change ${nameOf(user)}`} onPress={() => setEditing(user)} />
          <IconButton icon={Trash2} label={`Delete ${nameOf(user)}`} onPress={() => setDeleting(user)} />
        </>
      ),
    },
  ];
  return (
    <Page title="Users" actions={<FilterInput label="Search users" value={search} onChange={setSearch} />}>
      <Loaded
        query={{ ...users, data: found }}
        empty={
          <Empty icon={Users} title={search ? "No user matches" : "Nobody has signed in yet"}>
            People appear here when they first sign in through your OpenID Connect provider. The local administrator and
            keys are not users.
          </Empty>
        }
      >
        {(rows) => <Table label="Users" columns={columns} rows={rows.slice(0, limit)} keyOf={({ id }) => id} />}
      </Loaded>
      {found && found.length > limit && (
        <Button variant="quiet" onPress={() => setLimit(limit * 4)}>
          Show more
        </Button>
      )}
      {editing && <UserDialog user={editing} onSaved={users.refetch} onClose={() => setEditing(undefined)} />}
      {deleting && (
        <FormDialog
          title={`Delete ${nameOf(deleting)}?`}
          submitLabel="Delete"
          destructive
          onClose={() => setDeleting(undefined)}
          onSubmit={async () => {
            await api.DELETE("/api/v1/users/{id}", { params: { path: { id: deleting.id } } });
            await users.refetch();
          }}
        >
          <p>
            Their memberships end; their conversations and keys stay. They can sign in again as a new user. To keep them
            out, disable them instead.
          </p>
        </FormDialog>
      )}
    </Page>
  );
}

function UserDialog({ user, onSaved, onClose }: { user: User; onSaved: () => Promise<unknown>; onClose: () => void }) {
  const [administrator, setAdministrator] = useState(user.administrator);
  const [disabled, setDisabled] = useState(user.disabled);
  async function save() {
    await api.PUT("/api/v1/users/{id}", { params: { path: { id: user.id } }, body: { administrator, disabled } });
    await onSaved();
  }
  return (
    <FormDialog title={nameOf(user)} submitLabel="Save" onSubmit={save} onClose={onClose}>
      <Facts
        of={{
          Id: <code>{user.id}</code>,
          Email: user.email,
          Groups: user.groups.join(", "),
          Issuer: user.issuer,
          Subject: user.subject,
          "First seen": <Time at={user.createdAt} />,
        }}
      />
      <div className="stack tight">
        <Checkbox label="Administrator of all projects" checked={administrator} onChange={setAdministrator} />
        <Checkbox label="Disabled: signed out, and cannot sign in" checked={disabled} onChange={setDisabled} />
      </div>
    </FormDialog>
  );
}
