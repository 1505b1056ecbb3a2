import { useMutation } from "@tanstack/react-query";
import { Send } from "lucide-react";
import type { Schemas } from "../api/client";
import { useProject } from "../app/project";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/Notice";
import { edited, NO_DRAFT, type Draft } from "./draft";
import { sendMail, useRefreshMail } from "./queries";
import { PERSON } from "./thread";

interface Props {
  mail: Schemas["FiledMail"];
  draft: Draft;
  onDraft: (draft: Draft) => void;
}

export function ReplyForm({ mail, draft, onDraft }: Props) {
  const { project } = useProject();
  const refresh = useRefreshMail(project);
  const agent = mail.from === PERSON ? mail.to : mail.from;
  const sending = useMutation({
    mutationFn: () => sendMail(project, draft, { inReplyTo: mail.id }),
    onSuccess: () => {
      onDraft(NO_DRAFT);
      void refresh();
    },
    meta: { showsError: true },
  });
  const isBlank = !draft.body.trim();
  return (
    <form
      className="mail-reply stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBlank && !sending.isPending) sending.mutate();
      }}
    >
      <textarea
        aria-label="Reply"
        placeholder={`Reply to ${agent}`}
        rows={3}
        readOnly={sending.isPending}
        value={draft.body}
        onChange={(event) => onDraft(edited(draft, { body: event.target.value }))}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
        }}
      />
      <ErrorNotice error={sending.error} />
      <div className="row">
        <span className="muted small grow">
          {mail.awaitsReply ? (
            `${agent} is waiting for your reply.`
          ) : (
            <span className="wide-only">Ctrl+Enter sends</span>
          )}
        </span>
        <Button type="submit" variant="primary" icon={Send} isDisabled={isBlank} isPending={sending.isPending}>
          Send
        </Button>
      </div>
    </form>
  );
}
