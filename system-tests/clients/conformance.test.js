import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { pipeline } from "node:stream";
import { after, test } from "node:test";

const { MCP_URL, ROOKERY_KEY, CONFORMANCE_NODE } = process.env;
const SUITE = "node_modules/@modelcontextprotocol/conformance/dist/index.js";

const PASSING_IN_BOTH = [
  "tools-list",
  "tools-call-simple-text",
  "tools-call-image",
  "tools-call-audio",
  "tools-call-embedded-resource",
  "tools-call-mixed-content",
  "tools-call-error",
  "tools-call-with-progress",
  "json-schema-2020-12",
  "dns-rebinding-protection",
];
const PASSING = {
  "2026-07-28": [
    "server-stateless",
    "server-sse-multiple-streams",
    "caching",
    "http-header-validation",
    ...["missing-input-response", "result-type", "tampered-state", "unsupported-methods", "validate-input"].map(
      (name) => `input-required-result-${name}`,
    ),
  ],
  "2025-11-25": ["server-initialize", "ping"],
};

/** Matched against scenario:check. docs/tool-sets.md gives the reasons. */
const NOT_APPLICABLE = [
  /^(resources-|prompts-|completion-|sep-2164-|input-required-result-non-tool-request:)/,
  /^caching:sep-2549-(prompts|resources)-/,
  /^(logging-|tools-call-(with-logging|sampling):)/,
  /^input-required-result-(basic-sampling|basic-list-roots|multiple-input-requests|capability-check):/,
  /^server-sse-multiple-streams:.*-session$/,
  /^(server-session-|server-sse-polling:|tools-call-elicitation:|elicitation-)/,
  /^input-required-result-(basic-elicitation|request-state|multi-round|ignore-extra-params):/,
  /^server-stateless:sep-2575-(server-rejects-undeclared-capability|missing-capability-http-400)$/,
  /^(tasks-|http-custom-header-)/,
];

// The suite cannot send a key. Only the proxy's own origin becomes the gateway's, so a foreign one is judged there.
const proxy = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${ROOKERY_KEY}` };
  if (headers.origin === proxyOrigin) headers.origin = new URL(MCP_URL).origin;
  const forwarded = request(MCP_URL, { method: incoming.method, headers }, (answer) =>
    pipeline(answer, outgoing.writeHead(answer.statusCode, answer.headers), () => {}),
  );
  pipeline(incoming, forwarded, (error) => error && outgoing.destroy());
});
await once(proxy.listen(0, "127.0.0.1"), "listening");
const proxyOrigin = `http://127.0.0.1:${proxy.address().port}`;
after(() => proxy.close().closeAllConnections());

/** Every check of every scenario. The suite's exit status says nothing here, since some scenarios do not apply. */
async function checksIn(revision) {
  const folder = mkdtempSync(`${tmpdir()}/conformance-`);
  const options = ["--url", `${proxyOrigin}/mcp`, "--requirements", revision, "--output-dir", folder];
  await once(execFile(CONFORMANCE_NODE, [SUITE, "server", ...options], { maxBuffer: Infinity }), "close");
  const checks = readdirSync(folder).flatMap((name) =>
    JSON.parse(readFileSync(`${folder}/${name}/checks.json`)).map((check) => ({
      ...check,
      scenario: name.replace(/^server-|-\d{4}-\d\d-\d\dT.*/g, ""),
    })),
  );
  rmSync(folder, { recursive: true });
  return checks;
}

for (const [revision, own] of Object.entries(PASSING)) {
  test(`the scenarios that apply pass in ${revision}`, async () => {
    const checks = (await checksIn(revision)).filter(
      ({ scenario, id }) => !NOT_APPLICABLE.some((pattern) => pattern.test(`${scenario}:${id}`)),
    );

    const faults = checks.filter(({ status }) => status === "FAILURE" || status === "WARNING");
    const scenariosOf = (some) => [...new Set(some.map(({ scenario }) => scenario))].sort();
    const report = faults.map(({ scenario, id, errorMessage }) => `${scenario}:${id}: ${errorMessage}`).join("\n");
    assert.deepEqual(scenariosOf(faults), [], report);
    assert.deepEqual(scenariosOf(checks), [...PASSING_IN_BOTH, ...own].sort());
  });
}
