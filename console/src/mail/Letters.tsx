import { ArrowLeft, Bot, User } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { useLocation, useNavigate } from "react-router";
import type { Schemas } from "../api/client";
import { pageOf, useProject } from "../app/project";
import { IconButton } from "../ui/Button";
import { Time } from "../ui/facts";
import { Markdown } from "../ui/Markdown";
import { Notice } from "../ui/Notice";
import { nameOf, PERSON } from "./thread";

type Letter = Pick<Schemas["FiledMail"], "id" | "from" | "to" | "subject" | "body" | "error" | "sentAt">;

export function useCloseThread() {
  const { project } = useProject();
  const { search } = useLocation();
  const navigate = useNavigate();
  return () => navigate(pageOf(project, "mail") + search);
}

/** A thread's subject and mail, scrolled to the newest. Its children follow that. */
export function Letters({ mails, actions, children }: { mails: Letter[]; actions?: ReactNode; children?: ReactNode }) {
  const close = useCloseThread();
  const newest = useRef<HTMLElement>(null);
  useEffect(() => {
    newest.current?.scrollIntoView({ block: "nearest" });
  }, [mails.length]);
  return (
    <>
      <div className="mail-head row">
        <span className="narrow-only">
          <IconButton icon={ArrowLeft} label="Back to the threads" onPress={() => void close()} />
        </span>
        <h2 className="clipped grow">{mails[0]?.subject}</h2>
        {actions}
      </div>
      <div className="mail-letters" tabIndex={0} role="log" aria-label="Thread">
        {mails.map((mail) => (
          <article key={mail.id} ref={mail === mails.at(-1) ? newest : undefined} className="card stack tight">
            <div className="row">
              <span className="mail-avatar">{mail.from === PERSON ? <User aria-hidden /> : <Bot aria-hidden />}</span>
              <span className="clipped grow">
                <strong>{nameOf(mail.from)}</strong>{" "}
                <span className="muted">to {mail.to === PERSON ? "you" : mail.to}</span>
              </span>
              <span className="mail-time muted small">
                <Time at={mail.sentAt} />
              </span>
            </div>
            {mail.error ? (
              <Notice tone="warning">
                No reply came. {mail.error.message} <code>{mail.error.code}</code>
              </Notice>
            ) : mail.from === PERSON ? (
              <p className="prose">{mail.body}</p>
            ) : (
              <Markdown text={mail.body} />
            )}
          </article>
        ))}
        {children}
      </div>
    </>
  );
}
