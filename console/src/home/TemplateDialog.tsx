import { useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { pageOf, useProject } from "../app/project";
import { FormDialog } from "../ui/Dialog";
import { liveFile, save, showRelease } from "./saving";
import { setVariables, TemplateChoice } from "./TemplateChoice";
import { withTeamOf } from "./templates";
import { useChoice } from "./useChoice";

export default function TemplateDialog({ onClose }: { onClose: () => void }) {
  const { project, live } = useProject();
  const client = useQueryClient();
  const navigate = useNavigate();
  const [choice, setChoice] = useChoice();

  async function apply() {
    const { file, base } = live === undefined ? { file: {}, base: 0 } : await liveFile(project);
    await setVariables(project, choice);
    await save(project, withTeamOf(choice.template.file, file), base);
    await showRelease(client, project);
    await navigate(pageOf(project, "chat"));
  }

  return (
    <FormDialog
      title="Start from a template"
      wide
      submitLabel={live ? "Replace the team" : "Release"}
      onSubmit={apply}
      onClose={onClose}
    >
      <TemplateChoice choice={choice} onChange={setChoice} />
      {live && (
        <p className="muted">
          Its agents go live at once in the place of those of {project}. The project's models and settings stay, and the
          builder can roll back to revision {live}.
        </p>
      )}
    </FormDialog>
  );
}
