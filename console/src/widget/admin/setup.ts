import type { Schemas } from "../../api/client";
import { ApiError } from "../../api/problem";
import { callWidget } from "../client";

export type Administration = Schemas["WidgetAdministration"];
export type Setup = Schemas["WidgetSetup"];

/** Somebody else has changed the instruction or the model. */
export class Overtaken extends Error {
  constructor(readonly latest: Administration) {
    super("Somebody else has changed the agent since you opened this page. Save again to replace their version.");
  }
}

async function administer(key: string, method: string, body?: object): Promise<Administration> {
  if (!/^wak_[\w-]+$/.test(key))
    throw new Error("An admin key begins with wak_. The key in the embed code can only chat.");
  return (await callWidget(key, method, "/admin", { body })).json() as Promise<Administration>;
}

export function readSetup(key: string): Promise<Administration> {
  return administer(key, "GET");
}

/** Sends only what was edited, or takes back a change that `mayWait`. A release that left this agent alone is no obstacle. */
export async function saveSetup(key: string, before: Setup, edited: Setup, mayWait: boolean): Promise<Administration> {
  const body = {
    ...((mayWait || !hasSameAgent(before, edited)) && { ...edited, revision: before.revision }),
    looks: edited.looks === before.looks ? undefined : edited.looks,
  };
  try {
    return await administer(key, "PUT", body);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 412)) throw error;
    const latest = await readSetup(key);
    if (!hasSameAgent(before, latest.setup)) throw new Overtaken(latest);
    return saveSetup(key, { ...before, revision: latest.setup.revision }, edited, mayWait);
  }
}

export function isHeldBack(error: unknown): error is ApiError {
  return error instanceof ApiError && error.code === "eval_gate";
}

/** What the next save goes on top of: one of the page's own changes that a gate `held`, if that has gone live since. */
export async function baseOf(key: string, saved: Setup, held: Setup[]): Promise<Setup> {
  if (held.length === 0) return saved;
  const { setup } = await readSetup(key);
  return held.some((own) => hasSameAgent(own, setup)) ? { ...setup, looks: saved.looks } : saved;
}

function hasSameAgent(one: Setup, other: Setup): boolean {
  return one.instruction === other.instruction && one.model === other.model;
}
