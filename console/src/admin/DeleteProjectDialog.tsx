import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { projectsQuery } from "../api/queries";
import { FormDialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { toast } from "../ui/toasts";

export function DeleteProjectDialog({ project, onClose }: { project: string; onClose: () => void }) {
  const client = useQueryClient();
  const [typed, setTyped] = useState("");

  async function remove() {
    if (typed.trim() !== project) throw new Error(`Type ${project} to delete it.`);
    await api.DELETE("/api/v1/projects/{project}", { params: { path: { project } } });
    client.setQueryData(projectsQuery.queryKey, (all) => all?.filter(({ name }) => name !== project));
    // A project that is made again under this name shares nothing with this one.
    client.removeQueries({ queryKey: [project], type: "inactive" });
    toast(`Deleted ${project}.`);
  }
  return (
    <FormDialog title={`Delete ${project}?`} submitLabel="Delete" destructive onSubmit={remove} onClose={onClose}>
      <p>Its revisions, keys, secrets, topics and everybody's conversations are erased. This cannot be undone.</p>
      <TextField label="The project's name" hint="Type it to confirm." autoFocus value={typed} onChange={setTyped} />
    </FormDialog>
  );
}
