import { useEffect, type ReactNode } from "react";

interface PageProps {
  title: string;
  /** What stands before and after the title, such as a way back and a status. */
  before?: ReactNode;
  after?: ReactNode;
  actions?: ReactNode;
  /** The content is a row of panes that fill the page and scroll by themselves. */
  full?: boolean;
  children: ReactNode;
}

export function Page({ title, before, after, actions, full, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Rookery`;
  }, [title]);
  return (
    <div className="page">
      <div className="page-head">
        {before}
        <h1 className="clipped">{title}</h1>
        {after}
        {actions && <div className="actions">{actions}</div>}
      </div>
      {full ? (
        <div className="page-body full">{children}</div>
      ) : (
        <div className="page-body" tabIndex={0} role="group" aria-label={title}>
          <div className="stack">{children}</div>
        </div>
      )}
    </div>
  );
}

export function Section(props: { title: string; hint?: ReactNode; actions?: ReactNode; children: ReactNode }) {
  return (
    <section className="stack" aria-label={props.title}>
      <div className="section-head">
        <div className="grow">
          <h2>{props.title}</h2>
          {props.hint && <p className="muted">{props.hint}</p>}
        </div>
        {props.actions}
      </div>
      {props.children}
    </section>
  );
}
