import { useRouteError } from "react-router";
import { ButtonLink } from "../ui/Button";
import { Page } from "../ui/Page";
import { Empty, Failure } from "../ui/states";

/** Most often the page's script is gone, because the instance has been upgraded. */
export function PageFailure() {
  const error = useRouteError();
  return (
    <Page title="This page could not be shown">
      <Failure error={error instanceof Error ? error : new Error(String(error))} onRetry={() => location.reload()} />
    </Page>
  );
}

export function NoSuchPage() {
  return (
    <Page title="No such page">
      <Empty title="There is nothing at this address" action={<ButtonLink to="/">Go home</ButtonLink>} />
    </Page>
  );
}
