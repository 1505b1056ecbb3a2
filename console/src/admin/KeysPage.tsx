import { useQuery } from "@tanstack/react-query";
import { KeyRound, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "../api/client";
import { allPages } from "../api/paging";
import { PAGE_LIMIT as limit } from "../api/queries";
import { useProject } from "../app/project";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Time } from "../ui/facts";
import { FilterInput } from "../ui/FilterInput";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { IssuedKeyDialog, NewKeyDialog } from "./NewKeyDialog";
import { RoleBadges } from "./Roles";
import { matches } from "./text";

type Key = Schemas["KeyView"];

export default function KeysPage() {
  const { project } = useProject();
  const keys = useQuery({
    queryKey: [project, "keys"],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/api/v1/projects/{project}/keys", { params: { path: { project }, query: { cursor, limit } } }),
      ),
    select: (all) => all.toSorted((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)),
  });
  const [search, setSearch] = useState("");
  const found = keys.data?.filter((key) => matches(search, [key.id, key.user, key.name, ...key.roles]));
  const [isAdding, setAdding] = useState(false);
  const [issued, setIssued] = useState<Key>();
  const [revoking, setRevoking] = useState<Key>();

  const columns: Column<Key>[] = [
    {
      header: "Stands for",
      kind: "fills",
      cell: (key) => (
        <>
          <strong>{key.user}</strong> <span className="muted admin-after">{key.name}</span>{" "}
          {key.endUsers && (
            <span className="admin-after">
              <Badge>acts for end users</Badge>
            </span>
          )}
        </>
      ),
    },
    { header: "Roles", wideOnly: true, cell: (key) => <RoleBadges roles={key.roles} /> },
    { header: "Created", wideOnly: true, cell: (key) => <Time at={key.createdAt} /> },
    {
      header: "Last used",
      wideOnly: true,
      cell: (key) => (key.lastUsedAt ? <Time at={key.lastUsedAt} /> : <span className="muted">Never</span>),
    },
    { header: "Expires", cell: (key) => <Expiry at={key.expiresAt} /> },
    {
      header: "Actions",
      kind: "actions",
      cell: (key) => (
        <IconButton icon={Trash2} label={`Revoke the key of ${key.user}`} onPress={() => setRevoking(key)} />
      ),
    },
  ];
  return (
    <Page
      title="Keys"
      actions={
        <Button variant="primary" icon={Plus} onPress={() => setAdding(true)}>
          New key
        </Button>
      }
    >
      <div className="row wrap admin-lead">
        {" "}
        <p className="muted">
          A key lets a program call{" "}
          <a href="/q/swagger-ui/" target="_blank" rel="noreferrer">
            the API
          </a>{" "}
          as one user of this project.
        </p>
        <FilterInput label="Search keys" value={search} onChange={setSearch} />
      </div>
      <Loaded
        query={{ ...keys, data: found }}
        empty={<Empty icon={KeyRound} title={search ? "No key matches" : "No keys yet"} />}
      >
        {(rows) => <Table label="Keys" columns={columns} rows={rows} keyOf={(key) => key.id} />}
      </Loaded>
      {isAdding && (
        <NewKeyDialog
          onClose={() => setAdding(false)}
          onIssued={(key) => {
            setAdding(false);
            setIssued(key);
            void keys.refetch();
          }}
        />
      )}
      {issued && <IssuedKeyDialog issued={issued} onClose={() => setIssued(undefined)} />}
      {revoking && (
        <FormDialog
          title={`Revoke the key of ${revoking.user}?`}
          submitLabel="Revoke"
          destructive
          onClose={() => setRevoking(undefined)}
          onSubmit={async () => {
            await api.DELETE("/api/v1/projects/{project}/keys/{id}", {
              params: { path: { project, id: revoking.id } },
            });
            await keys.refetch();
          }}
        >
          <p>
            {revoking.name ? `"${revoking.name}"` : "It"} stops working at once, for good. Runs that it has started go
            on.
          </p>
        </FormDialog>
      )}
    </Page>
  );
}

function Expiry({ at }: { at: string | null | undefined }) {
  if (!at) return <span className="muted">Never</span>;
  return Date.parse(at) <= Date.now() ? <Badge tone="bad">Expired</Badge> : <Time at={at} />;
}
