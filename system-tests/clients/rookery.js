// The project that OutsideClientsTest has made. Its script says what the agent "desk" does with each message.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

export const { ROOKERY_URL: url, ROOKERY_PROJECT: project } = process.env;

/** Ann and Bob are users, Sam is staff, and the outsider belongs to another project. */
export const keys = JSON.parse(process.env.ROOKERY_KEYS);

export const bearer = (key) => ({ Authorization: `Bearer ${key}` });

/** A body that is a string is sent as it is. */
export function post(path, body, headers = bearer(keys.ann)) {
  return fetch(url + path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}

export async function read(path, key = keys.ann) {
  const response = await fetch(`${url}/api/v1/projects/${project}${path}`, { headers: bearer(key) });
  assert.equal(response.status, 200);
  return response.json();
}

export async function until(what, ask) {
  for (let tries = 0; tries < 600; tries++) {
    const answer = await ask();
    if (answer) return answer;
    await setTimeout(100);
  }
  assert.fail(`Waited in vain for ${what}`);
}

export function runWith(title, status) {
  return until(`"${title}" to be ${status}`, async () =>
    (await read(`/runs?status=${status}`)).items.find((run) => run.title === title),
  );
}

/** Approves, through the runs API, what the run waits for. */
export async function approve(run, key) {
  const [{ request }] = (await read(`/runs/${run}`)).waitingFor;
  const path = `/api/v1/projects/${project}/runs/${run}/answers`;
  assert.ok((await post(path, { request, approve: true }, bearer(key))).ok);
}

/** Lets the model go on with "hold NAME". */
export const release = (name) => post(`/api/v1/projects/${project}/runs`, { input: `release ${name}` });

/** `pathOf` gives an agent's address at the door. */
export async function assertClosedToStrangers(pathOf, body, headers = {}) {
  const statusOf = async (agent, key) =>
    (await post(pathOf(agent), body, { ...headers, ...(key && bearer(key)) })).status;
  assert.equal(await statusOf("desk"), 401);
  assert.equal(await statusOf("desk", keys.outsider), 404);
  assert.equal(await statusOf("billing", keys.ann), 404);
  assert.equal(await statusOf("vault", keys.ann), 404);
  assert.equal(await statusOf("vault", keys.sam), 200);
}
