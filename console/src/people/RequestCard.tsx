import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ExternalLink, Hand } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { api, type Schemas } from "../api/client";
import { WITHOUT_WAITING } from "../api/runs";
import { pageOf, useProject } from "../app/project";
import { Button } from "../ui/Button";
import { Time } from "../ui/facts";
import { TextArea } from "../ui/fields";
import { asText } from "../ui/format";
import { typedJson } from "../ui/json";
import { JsonTree } from "../ui/JsonTree";
import { Markdown } from "../ui/Markdown";
import { ErrorNotice } from "../ui/Notice";
import { headline, wantsText } from "./wording";

interface Props {
  request: Schemas["PersonRequest"];
  /** It comes of the person's own run, so they cannot answer it if it is for a role. */
  isMine?: boolean;
  onAnswered?: () => void;
}

export function RequestCard({ request, isMine, onAnswered }: Props) {
  const { project, may } = useProject();
  const client = useQueryClient();
  const [text, setText] = useState("");
  const [changed, setChanged] = useState<string>();
  const answer = useMutation({
    meta: { showsError: true },
    mutationFn: async (given: { approve?: boolean; text?: string }) =>
      api.POST("/api/v1/projects/{project}/runs/{id}/answers", {
        params: { path: { project, id: request.run } },
        headers: WITHOUT_WAITING,
        body: {
          request: request.request,
          text: text.trim() || undefined,
          arguments: given.approve && changed !== undefined ? (typedJson(changed) as Schemas["AnyObject"]) : undefined,
          ...given,
        },
      }),
    onSuccess: () => {
      onAnswered?.();
      void client.invalidateQueries({ queryKey: [project, "runs"] });
      void client.invalidateQueries({ queryKey: [project, "requests"], exact: true });
    },
  });
  const isForOthers = isMine && (request.by?.length ?? 0) > 0;
  const isDisabled = answer.isPending || answer.isSuccess;
  const inWords = wantsText(request);

  return (
    <section className="card stack request" aria-label={headline(request)}>
      <div className="row wrap">
        <Hand aria-hidden />
        <strong className="grow">{headline(request)}</strong>
        <span className="muted small">
          expires <Time at={request.expiresAt} />
        </span>
      </div>
      {request.text && <Markdown text={request.text} />}
      {request.link && (
        <div className="row wrap">
          <a className="button" href={request.link} target="_blank" rel="noreferrer">
            <ExternalLink aria-hidden />
            {request.kind === "connection" ? "Connect" : "Open the link"}
          </a>
          {request.kind !== "connection" && <code className="clipped grow">{request.link}</code>}
        </div>
      )}
      {request.arguments &&
        (changed === undefined ? (
          <JsonTree value={request.arguments} />
        ) : (
          <TextArea label="Arguments" className="mono" rows={6} value={changed} onChange={setChanged} />
        ))}
      {isForOthers ? (
        <p className="muted">
          Waiting for somebody else with the role {request.by?.join(" or ")}.
          {may.owner && (
            <>
              {" "}
              Nobody can answer their own request. Give the role to another{" "}
              <Link to={pageOf(project, "members")}>member</Link>, or to a <Link to={pageOf(project, "keys")}>key</Link>{" "}
              that answers by the API.
            </>
          )}
        </p>
      ) : (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            // Enter in the remark must not decide anything.
            if (inWords && text.trim()) answer.mutate({});
          }}
        >
          {request.options && (
            <div className="row wrap">
              {request.options.map((option) => (
                <Button key={option} isDisabled={isDisabled} onPress={() => answer.mutate({ text: option })}>
                  {option}
                </Button>
              ))}
            </div>
          )}
          <input
            aria-label={inWords ? "Your answer" : "Remark"}
            placeholder={inWords ? "Your answer" : "A remark for the agent (optional)"}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <ErrorNotice error={answer.error} />
          <div className="actions">
            {request.arguments && changed === undefined && (
              <Button variant="quiet" onPress={() => setChanged(asText(request.arguments))}>
                Change arguments
              </Button>
            )}
            <Button isDisabled={isDisabled} onPress={() => answer.mutate({ approve: false })}>
              {inWords ? "Decline" : "Refuse"}
            </Button>
            {inWords ? (
              <Button variant="primary" type="submit" isDisabled={isDisabled || !text.trim()}>
                Answer
              </Button>
            ) : (
              <Button variant="primary" isDisabled={isDisabled} onPress={() => answer.mutate({ approve: true })}>
                {request.kind === "interrupted" ? "Call again" : "Approve"}
              </Button>
            )}
          </div>
        </form>
      )}
    </section>
  );
}
