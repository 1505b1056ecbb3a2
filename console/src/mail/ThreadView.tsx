import { focusManager, useMutation, useQuery } from "@tanstack/react-query";
import { Mail } from "lucide-react";
import { useEffect, useState, useSyncExternalStore } from "react";
import { api } from "../api/client";
import { allPages } from "../api/paging";
import { useProject } from "../app/project";
import { IconButton } from "../ui/Button";
import { Loaded } from "../ui/states";
import type { Draft } from "./draft";
import { Letters, useCloseThread } from "./Letters";
import { useRefreshMail } from "./queries";
import { ReplyForm } from "./ReplyForm";
import { mailToAnswer, PERSON, unansweredMail } from "./thread";
import { Unanswered } from "./Unanswered";

const READ_MARK = "/api/v1/projects/{project}/mail/{id}/read";

export function ThreadView({ id, ...drafting }: { id: string; draft: Draft; onDraft: (draft: Draft) => void }) {
  const { project } = useProject();
  const close = useCloseThread();
  const refresh = useRefreshMail(project);
  const thread = useQuery({
    queryKey: [project, "mail", "thread", id],
    queryFn: () =>
      allPages((cursor) =>
        api.GET("/api/v1/projects/{project}/mail/threads/{id}", {
          params: { path: { project, id }, query: { cursor } },
        }),
      ),
  });
  const mails = thread.data ?? [];

  const { mutate: markRead } = useMutation({
    mutationFn: (id: string) => api.PUT(READ_MARK, { params: { path: { project, id } } }),
    onSuccess: refresh,
    scope: { id: READ_MARK },
  });
  const [isLeftUnread, setLeftUnread] = useState(false);
  const markUnread = useMutation({
    mutationFn: (id: string) => api.DELETE(READ_MARK, { params: { path: { project, id } } }),
    onMutate: () => setLeftUnread(true),
    onSuccess: refresh,
    scope: { id: READ_MARK },
  });
  const isSeen = useSyncExternalStore(focusManager.subscribe, () => focusManager.isFocused());
  const toMark = isSeen && !isLeftUnread ? mails.findLast((mail) => mail.unread)?.id : undefined;
  useEffect(() => {
    if (toMark) markRead(toMark);
  }, [toMark, markRead]);

  const received = mails.findLast((mail) => mail.from !== PERSON);
  const unanswered = unansweredMail(mails);
  const answered = mailToAnswer(mails);
  const actions = received && (
    <IconButton
      icon={Mail}
      label="Mark as unread"
      onPress={() => markUnread.mutate(received.id, { onSuccess: close })}
    />
  );
  return (
    <Loaded query={thread}>
      {() => (
        <>
          <Letters mails={mails} actions={actions}>
            {unanswered?.run && <Unanswered agent={unanswered.to} run={unanswered.run} />}
          </Letters>
          {answered && <ReplyForm mail={answered} {...drafting} />}
        </>
      )}
    </Loaded>
  );
}
