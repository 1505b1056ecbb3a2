import { Bot, Inbox, Search } from "lucide-react";
import type { ReactNode } from "react";
import { NavLink, useLocation } from "react-router";
import { api } from "../api/client";
import { usePaged } from "../api/paging";
import { pageOf, useProject } from "../app/project";
import { Badge } from "../ui/Badge";
import { Time } from "../ui/facts";
import { Empty, Loaded, More } from "../ui/states";
import { POLL_MS, useSessionsAwaitingApproval } from "./queries";
import { nameOf, previewOf } from "./thread";

interface Row {
  thread: string;
  who: string;
  subject: string;
  preview: string;
  at: string;
  mails?: number;
  isUnread?: boolean;
  awaitsReply?: boolean;
  awaitsApproval?: boolean;
}

export function Threads() {
  const { project } = useProject();
  const threads = usePaged([project, "mail", "threads"], (cursor) =>
    api.GET("/api/v1/projects/{project}/mail/threads", { params: { path: { project }, query: { cursor } } }),
  );
  const awaitingApproval = useSessionsAwaitingApproval(project);
  return (
    <Rows
      query={threads}
      rowOf={(thread) => ({
        ...thread,
        thread: thread.id,
        who: thread.agent,
        at: thread.updatedAt,
        isUnread: thread.unread > 0,
        awaitsApproval: awaitingApproval.includes(thread.session),
      })}
      empty={
        <Empty icon={Inbox} title="No mail yet">
          What you write to agents, and what they write to you, is kept here.
        </Empty>
      }
    />
  );
}

export function FoundMail({ words, onlyUnread }: { words: string | undefined; onlyUnread: boolean }) {
  const { project } = useProject();
  const filter = { q: words, unread: onlyUnread ? "true" : undefined };
  const found = usePaged(
    [project, "mail", "found", filter],
    (cursor) =>
      api.GET("/api/v1/projects/{project}/mail", { params: { path: { project }, query: { ...filter, cursor } } }),
    { keepsPrevious: true },
  );
  return (
    <Rows
      query={found}
      rowOf={(mail) => ({
        ...mail,
        who: nameOf(mail.from),
        preview: mail.body,
        at: mail.sentAt,
        isUnread: mail.unread,
      })}
      empty={
        words ? <Empty icon={Search} title="No mail has these words" /> : <Empty icon={Inbox} title="All is read" />
      }
    />
  );
}

export function AgentThreads() {
  const { project } = useProject();
  const threads = usePaged(
    [project, "mail", "agent-threads"],
    (cursor) =>
      api.GET("/api/v1/projects/{project}/mail/agent-threads", { params: { path: { project }, query: { cursor } } }),
    { refetchInterval: POLL_MS },
  );
  return (
    <Rows
      query={threads}
      rowOf={(thread) => ({ ...thread, thread: thread.id, who: `${thread.from} → ${thread.to}`, at: thread.updatedAt })}
      empty={
        <Empty icon={Bot} title="No mail among agents">
          When agents write to each other while they work for you, you can read along here.
        </Empty>
      }
    />
  );
}

function Rows<Item extends { id: string }>(props: {
  query: ReturnType<typeof usePaged<Item>>;
  rowOf: (item: Item) => Row;
  empty: ReactNode;
}) {
  return (
    <Loaded query={props.query} empty={props.empty}>
      {(items) => (
        <>
          <ul aria-label="Threads">
            {items.map((item) => (
              <RowLink key={item.id} row={props.rowOf(item)} />
            ))}
          </ul>
          <More query={props.query} />
        </>
      )}
    </Loaded>
  );
}

function RowLink({ row }: { row: Row }) {
  const { project } = useProject();
  const { search } = useLocation();
  return (
    <li>
      <NavLink to={pageOf(project, "mail", row.thread) + search} data-unread={row.isUnread || undefined}>
        <span className="row">
          {row.isUnread && <span className="mail-dot" role="img" aria-label="Unread" />}
          <span className="mail-who clipped">{row.who}</span>
          <span className="muted small grow">{row.mails !== undefined && row.mails > 1 && row.mails}</span>
          {(row.awaitsReply || row.awaitsApproval) && (
            <Badge tone="warning">{row.awaitsReply ? "Needs your reply" : "Needs approval"}</Badge>
          )}
          <span className="mail-time muted small">
            <Time at={row.at} />
          </span>
        </span>
        <span className="mail-subject clipped">{row.subject}</span>
        <span className="muted clipped">{previewOf(row.preview)}</span>
      </NavLink>
    </li>
  );
}
