import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";

export function Waiting() {
  return (
    <div className="state waiting" role="status" aria-label="Loading">
      <LoaderCircle className="spinning" aria-hidden />
    </div>
  );
}

export function Empty(props: { icon?: LucideIcon; title: string; action?: ReactNode; children?: ReactNode }) {
  const { icon: Icon, title, action, children } = props;
  return (
    <div className="state">
      {Icon && <Icon aria-hidden />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action && <div className="actions">{action}</div>}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: Error; onRetry: () => void }) {
  return (
    <Empty icon={CircleAlert} title="This could not be loaded" action={<Button onPress={onRetry}>Try again</Button>}>
      <span role="alert">{error.message}</span>
    </Empty>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  /** Shown in the place of an empty list. */
  empty?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** What has been loaded stays when a later refresh fails, so that no edit is lost to an outage. */
export function Loaded<Data>({ query, empty, children }: LoadedProps<Data>) {
  if (query.data === undefined) {
    return query.error ? <Failure error={query.error} onRetry={() => query.refetch()} /> : <Waiting />;
  }
  return empty && Array.isArray(query.data) && query.data.length === 0 ? empty : children(query.data);
}

export function More({
  query,
}: {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
}) {
  if (!query.hasNextPage) return null;
  return (
    <Button variant="quiet" isPending={query.isFetchingNextPage} onPress={() => query.fetchNextPage()}>
      Show more
    </Button>
  );
}
