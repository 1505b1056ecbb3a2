import { useQuery, useQueryClient } from "@tanstack/react-query";
import { MessageSquareCode, Plus } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { pageOf, useProject } from "../app/project";
import { Button } from "../ui/Button";
import { Time } from "../ui/facts";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { Table } from "../ui/Table";
import { SecretsDialog } from "./SecretsDialog";
import { WidgetDetail } from "./WidgetDetail";
import { WidgetDialog } from "./WidgetDialog";
import { widgetsQuery, type Widget } from "./widgets";
import "./widgets.css";

export default function WidgetsPage() {
  const { project, live } = useProject();
  const { widget: name } = useParams();
  const navigate = useNavigate();
  const queries = useQueryClient();
  const widgets = useQuery(widgetsQuery(project));
  const [isCreating, setCreating] = useState(false);
  const [withSecrets, setWithSecrets] = useState<Widget>();
  const opened = widgets.data?.find((widget) => widget.name === name);

  /** Secrets are shown before anything else can fail, for they come only once. */
  async function changed(widget?: Widget) {
    if (widget?.adminKey || widget?.signingSecret) setWithSecrets(widget);
    await queries.invalidateQueries(widgetsQuery(project));
    if (widget?.name !== name) await navigate(pageOf(project, "widgets", ...(widget ? [widget.name] : [])));
  }

  const create = live !== undefined && (
    <Button variant="primary" icon={Plus} onPress={() => setCreating(true)}>
      New widget
    </Button>
  );
  const none = (
    <Empty icon={MessageSquareCode} title="No widgets yet">
      A widget puts a chat with one agent on your site, with one script tag.
      {live === undefined && " Release a revision first."}
    </Empty>
  );
  return (
    <>
      {opened ? (
        <WidgetDetail widget={opened} onChanged={changed} />
      ) : (
        <Page title="Widgets" actions={create}>
          <Loaded query={widgets} empty={none}>
            {(rows) => <WidgetTable project={project} widgets={rows} />}
          </Loaded>
        </Page>
      )}
      {isCreating && <WidgetDialog onSaved={changed} onClose={() => setCreating(false)} />}
      {withSecrets && !isCreating && <SecretsDialog widget={withSecrets} onClose={() => setWithSecrets(undefined)} />}
    </>
  );
}

function WidgetTable({ project, widgets }: { project: string; widgets: Widget[] }) {
  return (
    <Table
      label="All widgets"
      rows={widgets}
      keyOf={({ name }) => name}
      columns={[
        { header: "Name", cell: ({ name }) => <Link to={pageOf(project, "widgets", name)}>{name}</Link> },
        { header: "Agent", cell: ({ agent }) => agent },
        {
          header: "Origins",
          kind: "fills",
          cell: ({ origins }) => origins.join(", ") || <span className="muted">None yet</span>,
        },
        { header: "Created", wideOnly: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
      ]}
    />
  );
}
