import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useProject } from "../app/project";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { useAddress } from "../ui/useAddress";
import { Budgets } from "./Budgets";
import { Calls } from "./Calls";
import { Filters } from "./Filters";
import { Overview } from "./Overview";
import { downloadSheet } from "./queries";
import { dimensionOf, filterOf, type Parameter } from "./selection";
import "./usage.css";

const VIEWS = { overview: "Overview", calls: "Calls", budgets: "Budgets" };

export default function UsagePage() {
  const { project, may } = useProject();
  const { values, change } = useAddress<Parameter>();
  const view = values.view === "calls" || values.view === "budgets" ? values.view : "overview";
  const filter = filterOf(values, Date.now());
  const by = dimensionOf(values);
  const sheet = useMutation({ mutationFn: () => downloadSheet(project, filter, view === "calls" ? undefined : by) });
  return (
    <Page
      title="Usage"
      after={<Segments label="View" options={VIEWS} value={view} onChange={(view) => change({ view })} />}
      actions={
        view !== "budgets" && (
          <Button icon={Download} isPending={sheet.isPending} onPress={() => sheet.mutate()}>
            CSV
          </Button>
        )
      }
    >
      {!may.editor && <Notice>This is your own usage. Editors see everybody's.</Notice>}
      {view !== "budgets" && <Filters filter={filter} />}
      {view === "overview" && <Overview filter={filter} by={by} />}
      {view === "calls" && <Calls filter={filter} />}
      {view === "budgets" && <Budgets />}
    </Page>
  );
}
