import { useQuery } from "@tanstack/react-query";
import { Download, ExternalLink, Search } from "lucide-react";
import { Fragment, useState } from "react";
import { send } from "../api/client";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { Facts } from "../ui/facts";
import { FilterInput } from "../ui/FilterInput";
import type { Tone } from "../ui/Notice";
import { Page, Section } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { useAddress } from "../ui/useAddress";
import "./admin.css";
import { operationsByTag, outlineOf, type ApiDocument, type Operation } from "./operations";

const TONES: Record<string, Tone> = { GET: "accent", POST: "good", PUT: "warning", DELETE: "bad" };

export default function ReferencePage() {
  const { values, change } = useAddress<"q">();
  const query = useQuery({
    queryKey: ["/openapi"],
    queryFn: async () => (await (await send(new Request("/q/openapi"))).json()) as ApiDocument,
    staleTime: Infinity,
  });
  return (
    <Page
      title="API reference"
      actions={
        <>
          <Button
            icon={Download}
            isDisabled={!query.data}
            onPress={() => download("openapi.json", JSON.stringify(query.data, null, 2), "application/json")}
          >
            OpenAPI
          </Button>
          <a className="button" href="/q/swagger-ui/" target="_blank" rel="noreferrer">
            <ExternalLink aria-hidden /> Swagger UI
          </a>
        </>
      }
    >
      <div className="row wrap admin-lead">
        <p className="muted">
          Send a key as <code>Authorization: Bearer …</code>. Errors have a stable <code>code</code>.
        </p>
        <FilterInput label="Search operations" value={values.q ?? ""} onChange={(q) => change({ q })} />
      </div>
      <Loaded query={query}>
        {(document) => {
          const groups = operationsByTag(document, values.q);
          if (groups.length === 0) return <Empty icon={Search} title="No operation matches" />;
          return groups.map(([tag, operations]) => (
            <Section key={tag} title={tag}>
              <div className="admin-operations">
                {operations.map((operation) => (
                  <OperationRow key={operation.method + operation.path} operation={operation} document={document} />
                ))}
              </div>
            </Section>
          ));
        }}
      </Loaded>
    </Page>
  );
}

function OperationRow({ operation, document }: { operation: Operation; document: ApiDocument }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Badge tone={TONES[operation.method]}>{operation.method}</Badge>{" "}
        <code>
          {operation.path.split(/(?=\/)/).map((segment, index) => (
            <Fragment key={index}>
              <wbr />
              {segment}
            </Fragment>
          ))}
        </code>{" "}
        <span className="muted">{operation.summary}</span>
      </summary>
      {isOpen && <OperationDetails operation={operation} document={document} />}
    </details>
  );
}

function OperationDetails({ operation, document }: { operation: Operation; document: ApiDocument }) {
  const { description, parameters = [], requestBody, responses = {} } = operation;
  const request = outlineOf(document, requestBody?.content);
  const answers = Object.entries(responses)
    .filter(([status]) => status.startsWith("2"))
    .map(
      ([status, { content }]) =>
        [`Answer ${status}`, <pre>{outlineOf(document, content) ?? "No content"}</pre>] as const,
    );
  return (
    <div className="stack">
      {description && <p>{description}</p>}
      <Facts
        of={{
          Parameters:
            parameters.length > 0 &&
            parameters.map((parameter) => (
              <div key={parameter.in + parameter.name}>
                <code>{parameter.name}</code> <span className="muted">in the {parameter.in}.</span>{" "}
                {parameter.description}
              </div>
            )),
          Body: request && <pre>{request}</pre>,
          ...Object.fromEntries(answers),
        }}
      />
    </div>
  );
}
