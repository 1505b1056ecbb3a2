import { Mail, SquarePen } from "lucide-react";
import { useState } from "react";
import { useNavigate, useParams } from "react-router";
import { pageOf, useProject } from "../app/project";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { FilterInput } from "../ui/FilterInput";
import { Page } from "../ui/Page";
import { Empty } from "../ui/states";
import { useAddress } from "../ui/useAddress";
import { AgentThreadView } from "./AgentThreadView";
import { ComposeDialog } from "./ComposeDialog";
import { NO_DRAFT, type Draft } from "./draft";
import { AgentThreads, FoundMail, Threads } from "./lists";
import "./mail.css";
import { useLiveMail } from "./queries";
import { ThreadView } from "./ThreadView";

const FOLDERS = { inbox: "Inbox", unread: "Unread", agents: "Among agents" };
const NEW_THREAD = "new";

export default function MailPage() {
  const { project } = useProject();
  const { thread } = useParams();
  const navigate = useNavigate();
  const { values, change } = useAddress<"folder" | "q">();
  const folder = values.folder === "unread" || values.folder === "agents" ? values.folder : "inbox";
  const isLive = useLiveMail(project);
  const [isComposing, setComposing] = useState(false);
  // Kept here, a draft outlasts a look at another thread.
  const [drafts, setDrafts] = useState<Record<string, Draft>>({});
  const draftOf = (name: string) => ({
    draft: drafts[name] ?? NO_DRAFT,
    onDraft: (draft: Draft) => setDrafts((all) => ({ ...all, [name]: draft })),
  });

  return (
    <Page
      title="Mail"
      full
      after={!isLive && <Badge tone="warning">Not connected</Badge>}
      actions={
        <Button variant="primary" icon={SquarePen} onPress={() => setComposing(true)}>
          Compose
        </Button>
      }
    >
      <div className={thread ? "mail-list wide-only" : "mail-list"}>
        <div className="mail-filters stack tight">
          <Segments
            label="Folder"
            options={FOLDERS}
            value={folder}
            onChange={(chosen) =>
              void navigate(pageOf(project, "mail") + (chosen === "inbox" ? "" : `?folder=${chosen}`))
            }
          />
          {folder !== "agents" && (
            <FilterInput label="Search mail" maxLength={200} value={values.q ?? ""} onChange={(q) => change({ q })} />
          )}
        </div>
        <div className="mail-rows">
          {folder === "agents" ? (
            <AgentThreads />
          ) : folder === "unread" || values.q ? (
            <FoundMail words={values.q} onlyUnread={folder === "unread"} />
          ) : (
            <Threads />
          )}
        </div>
      </div>
      <div className={thread ? "mail-thread" : "mail-thread wide-only"}>
        {!thread ? (
          <Empty icon={Mail} title="No thread is open">
            Choose one, or write to an agent. It answers when its work is done.
          </Empty>
        ) : folder === "agents" ? (
          <AgentThreadView key={thread} id={thread} />
        ) : (
          <ThreadView key={thread} id={thread} {...draftOf(thread)} />
        )}
      </div>
      {isComposing && <ComposeDialog {...draftOf(NEW_THREAD)} onClose={() => setComposing(false)} />}
    </Page>
  );
}
