import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { useState } from "react";
import { api, body } from "../../api/client";
import { useProject } from "../../app/project";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { TextArea } from "../../ui/fields";
import { asText } from "../../ui/format";
import { ErrorNotice } from "../../ui/Notice";
import { isSame, textOf, withValue } from "../document/json";
import { agentOf } from "../document/parts";
import { useEditor } from "../editor";
import { instructionPrompt, isFromStandIn } from "./instructionPrompt";

/** The project's default model, with no instruction and no tools. */
const BARE_MODEL = "rookery:model";

export function InstructionWriter({ agent }: { agent: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" icon={Sparkles} onPress={() => setOpen(true)}>
        Write it for me
      </Button>
      {isOpen && <WriterDialog agent={agent} onClose={() => setOpen(false)} />}
    </>
  );
}

function WriterDialog({ agent, onClose }: { agent: string; onClose: () => void }) {
  const { project } = useProject();
  const { file, draft, store, saving } = useEditor();
  const [wish, setWish] = useState(textOf(agentOf(file, agent).description));
  const [proposal, setProposal] = useState<string>();

  async function write(): Promise<string> {
    // An unfinished draft cannot be saved, and need not be unless it has changed the model.
    const { base } = draft;
    const hasSameModel = isSame([base.file.defaultModel, base.file.providers], [file.defaultModel, file.providers]);
    const revision = (hasSameModel && base.revision) || (await saving.revision());
    const run = await body(
      api.POST("/api/v1/projects/{project}/runs", {
        params: { path: { project } },
        body: { agent: BARE_MODEL, revision, input: instructionPrompt(file, agent, wish) },
      }),
    );
    if (run.status !== "completed") throw new Error(run.error?.message ?? `The model's run is ${run.status}.`);
    const answer = asText(run.output).trim();
    if (isFromStandIn(answer)) {
      throw new Error(
        "This needs a real model. The project's default is demo, a stand-in that cannot write. Connect one on Home, or set the default model in the project settings.",
      );
    }
    return answer;
  }
  const writing = useMutation({ mutationFn: write, onSuccess: setProposal, meta: { showsError: true } });

  function accept() {
    store.editFile((file) => withValue(file, ["agents", agent, "instruction"], proposal));
    onClose();
  }

  return (
    <Dialog wide title={`Write the instruction of ${agent}`} onClose={onClose}>
      <TextArea
        autoFocus
        label="What should it do?"
        hint="The project's default model also reads the agent's tools, colleagues and present instruction."
        rows={3}
        value={wish}
        onChange={setWish}
      />
      {proposal !== undefined && <TextArea label="Proposal" rows={12} value={proposal} onChange={setProposal} />}
      <ErrorNotice error={writing.error} />
      <div className="actions">
        <Button
          variant={proposal ? undefined : "primary"}
          icon={Sparkles}
          isDisabled={!wish.trim()}
          isPending={writing.isPending}
          onPress={() => writing.mutate()}
        >
          {proposal ? "Write again" : "Write"}
        </Button>
        {proposal && (
          <Button variant="primary" onPress={accept}>
            Use it
          </Button>
        )}
      </div>
    </Dialog>
  );
}
