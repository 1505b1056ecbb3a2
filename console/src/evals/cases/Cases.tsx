import { FlaskConical, Plus, Trash2, Upload } from "lucide-react";
import { useMemo, useState } from "react";
import { api, body } from "../../api/client";
import { useProject } from "../../app/project";
import { Badge } from "../../ui/Badge";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { plural } from "../../ui/format";
import { Empty } from "../../ui/states";
import type { Column } from "../../ui/Table";
import type { Editing } from "../editing";
import { EditDialog } from "../form/EditDialog";
import { applied, entryOf } from "../form/entry";
import { Fields } from "../form/Fields";
import { CASE_FIELDS } from "../form/specs";
import { CaseTable, Opener } from "../parts";
import { changeSuite, withCase, type Case } from "../suite";
import { excerpt } from "../wording";
import { UploadDialog } from "./UploadDialog";

interface Row {
  place: number;
  content: Case;
}

const lastInput = ({ input, turns }: Case) => excerpt(input ?? turns?.at(-1)?.input);

export function Cases({ editing }: { editing: Editing }) {
  const { project } = useProject();
  const { name, suite, isLocked } = editing;
  const rows = useMemo(() => (suite.cases ?? []).map((content, place): Row => ({ place, content })), [suite.cases]);
  const [dialog, setDialog] = useState<"new" | "upload">();
  const [opened, setOpened] = useState<Row>();
  const [removing, setRemoving] = useState<Row>();
  const remove = ({ place, content }: Row) =>
    editing.save(changeSuite(project, name, suite, (latest) => withCase(latest, place, content)));

  const columns: Column<Row>[] = [
    { header: "No.", kind: "number", cell: ({ place }) => place + 1 },
    {
      header: "Case",
      kind: "fills",
      cell: (row) => <Opener onPress={() => setOpened(row)}>{row.content.name ?? lastInput(row.content)}</Opener>,
    },
    {
      header: "Expected",
      wideOnly: true,
      cell: ({ content }) => <span className="eval-cell clipped">{excerpt(content.expected ?? content.rubric)}</span>,
    },
    {
      header: "Method",
      cell: ({ content: { method, rubric, turns = [], input } }) => {
        const messages = turns.length + (input === undefined ? 0 : 1);
        return (
          <span className="row">
            {method ?? suite.method ?? ((rubric ?? suite.rubric) ? "judge" : "exact")}
            {messages > 1 && <Badge>{plural(messages, "turn")}</Badge>}
          </span>
        );
      },
    },
    {
      header: "Actions",
      kind: "actions",
      cell: (row) =>
        !isLocked && (
          <IconButton icon={Trash2} label={`Remove case ${row.place + 1}`} onPress={() => setRemoving(row)} />
        ),
    },
  ];
  const actions = !isLocked && (
    <>
      <Button icon={Upload} onPress={() => setDialog("upload")}>
        Upload
      </Button>
      <Button icon={Plus} onPress={() => setDialog("new")}>
        Add a case
      </Button>
    </>
  );
  return (
    <>
      {rows.length === 0 ? (
        <Empty icon={FlaskConical} title="No cases yet" action={actions}>
          Write one, or upload YAML, JSON, JSON Lines or CSV.
        </Empty>
      ) : (
        <CaseTable
          columns={columns}
          rows={rows}
          keyOf={({ place }) => place}
          textsOf={({ content }) => [content.name, lastInput(content), excerpt(content.expected), content.rubric]}
        >
          {actions}
        </CaseTable>
      )}
      {dialog === "upload" && <UploadDialog editing={editing} onClose={() => setDialog(undefined)} />}
      {dialog === "new" && <CaseDialog editing={editing} onClose={() => setDialog(undefined)} />}
      {opened && <CaseDialog editing={editing} row={opened} onClose={() => setOpened(undefined)} />}
      {removing && (
        <FormDialog
          title={`Remove case ${removing.place + 1}?`}
          submitLabel="Remove"
          destructive
          onSubmit={() => remove(removing)}
          onClose={() => setRemoving(undefined)}
        >
          <p className="prose">{removing.content.name ?? lastInput(removing.content)}</p>
        </FormDialog>
      )}
    </>
  );
}

function CaseDialog({ editing, row, onClose }: { editing: Editing; row?: Row; onClose: () => void }) {
  const { project } = useProject();
  const { name, suite, isLocked } = editing;
  const [entry, setEntry] = useState(() => entryOf(row?.content ?? {}));

  async function save() {
    const edited: Case = applied(entry, CASE_FIELDS);
    const params = { path: { project, suite: name } };
    await editing.save(
      row
        ? changeSuite(project, name, suite, (latest) => withCase(latest, row.place, row.content, edited))
        : body(api.POST("/api/v1/projects/{project}/evals/{suite}/cases", { params, body: [edited] })),
    );
  }

  return (
    <EditDialog title={row ? `Case ${row.place + 1}` : "New case"} isLocked={isLocked} onSave={save} onClose={onClose}>
      <Fields fields={CASE_FIELDS} entry={entry} onChange={setEntry} />
    </EditDialog>
  );
}
