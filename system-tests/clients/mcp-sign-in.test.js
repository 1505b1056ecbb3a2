import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";

const { MCP_URL, CLIENT_ID, SIGN_IN_FORM } = process.env;

test("a client that knows only the address finds the identity provider, signs in and calls an agent", async () => {
  const kept = {};
  const redirectUrl = "http://127.0.0.1/callback";
  const authProvider = {
    redirectUrl,
    clientMetadata: { redirect_uris: [redirectUrl] },
    clientInformation: () => ({ client_id: CLIENT_ID }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => Object.assign(kept, { verifier }),
    redirectToAuthorization: (page) => Object.assign(kept, { page }),
  };
  const transportOf = () => new StreamableHTTPClientTransport(new URL(MCP_URL), { authProvider });
  const clientOf = () => new Client({ name: "test", version: "1" });
  const first = transportOf();
  await assert.rejects(clientOf().connect(first), UnauthorizedError);
  assert.equal(kept.page.searchParams.get("resource"), MCP_URL);

  const body = new URLSearchParams(JSON.parse(SIGN_IN_FORM));
  const signedIn = await fetch(kept.page, { method: "POST", body, redirect: "manual" });
  await first.finishAuth(new URL(signedIn.headers.get("Location")).searchParams);
  const client = clientOf();
  await client.connect(transportOf());

  const result = await client.callTool({ name: "call_helper_agent", arguments: { message: "Hi" } });
  assert.equal(result.structuredContent.output, "Hello.");
  await client.close();
});
