import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export function dataFile(name: string): string {
  return readFileSync(`${process.env.ROOKERY_DATA}/${name}`, "utf8").trim();
}

/** Calls the API, as the administrator unless another key is given. `path` is what follows `/api/v1`. */
export async function call(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
  const response = await fetch(`${process.env.ROOKERY_URL}/api/v1${path}`, {
    method,
    headers: { Authorization: `Bearer ${dataFile("admin.key")}`, "Content-Type": "application/json", ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const text = await response.text();
  expect(response.ok, `${method} ${path}: ${text}`).toBe(true);
  return text ? JSON.parse(text) : undefined;
}

/** Saves a project of the test's own, and gives its name. */
export async function newProject(file: object): Promise<string> {
  const name = `team-${randomUUID().slice(0, 8)}`;
  await call("PUT", `/projects/${name}`, file);
  return name;
}

/** A tool server whose tool `refund(order, amount, customer)` works. */
export function shopUrl(): string {
  return `http://127.0.0.1:${JSON.parse(dataFile("ports.json")).ports["example-shop"]}/mcp`;
}

export async function signIn(page: Page) {
  const { url } = await call("POST", "/sign-in-links");
  expect((await page.context().request.get(url)).ok()).toBe(true);
}

/** From now on the page is somebody with these roles. */
export async function become(page: Page, project: string, user: string, roles: string[]) {
  const { key } = await call("POST", `/projects/${project}/keys`, { user, roles });
  // A page that is still loading would be refused what it asks for.
  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.context().setExtraHTTPHeaders({ Authorization: `Bearer ${key}` });
  return key;
}

/** `page` is signed in as the administrator. A test fails on any complaint in the browser's console that `expectedComplaints` does not match. */
export const test = base.extend<{ expectedComplaints: RegExp[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  baseURL: ({}, use) => use(process.env.CONSOLE_URL ?? process.env.ROOKERY_URL),
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  expectedComplaints: ({}, use) => use([]),
  page: async ({ page, expectedComplaints }, use) => {
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) complaints.push(`${message.text()} ${message.location().url}`);
    });
    await signIn(page);
    await use(page);
    expect(complaints.filter((text) => !expectedComplaints.some((pattern) => pattern.test(text)))).toEqual([]);
  },
});
