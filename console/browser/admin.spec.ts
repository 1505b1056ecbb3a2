import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { inspect } from "./support/inspect";
import { standInModel } from "./support/model";
import { become, call, dataFile, expect, newProject, test } from "./support/test";

const SOLO = { agents: { desk: { model: "demo" } } };

function controlsOf(page: Page) {
  const dialog = page.getByRole("dialog");
  return {
    dialog,
    rows: page.locator("tbody tr"),
    press: (name: string) => page.getByRole("button", { name, exact: true }).click(),
    submit: (name: string) => dialog.getByRole("button", { name, exact: true }).click(),
    open: async (group: string, name: string) => {
      const link = page.getByRole("navigation").getByRole("group", { name: group }).getByRole("link", { name });
      await link.click();
      await expect(link).toHaveAttribute("aria-current", "page");
    },
  };
}

test("an owner manages members, keys, secrets and providers, and finds it all on the record", async ({ page }) => {
  const { dialog, rows, press, submit, open } = controlsOf(page);
  const { baseUrl } = await standInModel(() => ["Hello."], "sesame");
  const project = await newProject({
    access: { groups: { support: ["user"] } },
    providers: { local: { protocol: "openai", baseUrl, apiKey: "${secret:LOCAL_KEY}" } },
    agents: { desk: { model: "local/small" } },
  });
  await become(page, project, "olga", ["owner"]);
  await page.goto(`/projects/${project}/members`);

  await test.step("members", async () => {
    await expect(rows).toHaveText([/support.*user.*In the project file/]);
    await press("Add a member");
    await dialog.getByRole("radio", { name: "A group" }).click();
    await dialog.getByLabel("Group", { exact: true }).fill("billing");
    await dialog.getByLabel("Other roles").fill("staff");
    await inspect(page, "admin-member");
    await submit("Add");
    await expect(dialog).toBeHidden();
    await press("Add a member");
    await dialog.getByRole("radio", { name: "A group" }).click();
    await dialog.getByLabel("Group", { exact: true }).fill("billing");
    await page.keyboard.press("Enter");
    await expect(dialog.getByRole("alert")).toContainText("billing is a member already");
    await submit("Cancel");
    await press("Change billing");
    await dialog.getByRole("checkbox", { name: /^editor/ }).check();
    await submit("Save");
    await expect(rows.filter({ hasText: "billing" })).toContainText("editorstaffuser");
    await inspect(page, "admin-members");
    await press("Remove billing");
    await submit("Remove");
    await expect(rows).toHaveText([/support/]);
  });

  await test.step("a key is shown once, and works until it is revoked", async () => {
    await open("Project", "Keys");
    await press("New key");
    await dialog.getByLabel("Stands for").fill("shop");
    await dialog.getByLabel("Label").fill("Back end");
    await dialog.getByLabel("Expires").selectOption("In 7 days");
    await dialog.getByText("Attributes and end users").click();
    await dialog.getByLabel("Attributes").fill("name: The shop");
    await submit("Create");
    await expect(dialog.getByRole("alert")).toContainText("no equals sign");
    await dialog.getByLabel("Attributes").fill("name=The shop");
    await inspect(page, "admin-new-key");
    await submit("Create");
    const key = await dialog.getByRole("textbox", { name: "Key", exact: true }).inputValue();
    await inspect(page, "admin-issued-key");
    await submit("Done");
    const me = () => fetch(`${process.env.ROOKERY_URL}/api/v1/me`, { headers: { Authorization: `Bearer ${key}` } });
    const row = rows.filter({ hasText: "Back end" });
    await expect(row).toContainText(/Never.*in 7d/);
    expect(await page.content()).not.toContain(key);
    expect(await (await me()).json()).toMatchObject({ id: "shop", name: "The shop", roles: ["user"] });
    await expect(async () => {
      await page.reload();
      await row.waitFor();
      expect(await row.textContent()).not.toContain("Never");
    }).toPass();
    await inspect(page, "admin-keys");
    await press("Revoke the key of shop");
    await submit("Revoke");
    await expect(rows).toHaveText([/olga/]);
    expect((await me()).status).toBe(401);
  });

  await test.step("a provider works once its secret is set", async () => {
    const own = page.getByRole("table", { name: "The project's providers" });
    await open("Project", "Providers");
    await expect(own).toContainText("The secret LOCAL_KEY is missing");
    await expect(page.getByRole("table", { name: "The operator's providers" })).toContainText("demo");
    await open("Project", "Secrets");
    for (const [kind, name, value] of [
      ["secret", "LOCAL_KEY", "sesame"],
      ["variable", "REGION", "north"],
      ["secret", "LOCAL_KEY", "by mistake"],
    ]) {
      await press(`New ${kind}`);
      await dialog.getByLabel("Name").fill(name);
      await dialog.getByLabel("Value").fill(value);
      await submit("Save");
    }
    await expect(dialog.getByRole("alert")).toContainText("already");
    await submit("Cancel");
    await press("Change REGION");
    await dialog.getByLabel("Value").fill("south");
    await submit("Save");
    await expect(rows).toHaveText([/LOCAL_KEYHidden/, /REGIONsouth/]);
    await inspect(page, "admin-secrets");
    await press("Delete REGION");
    await submit("Delete");
    await expect(page.getByText("No variables yet")).toBeVisible();

    await call("POST", `/projects/${project}/runs`, { input: "Hello" });
    await open("Project", "Providers");
    await expect(own).toContainText("Working");
    await inspect(page, "admin-providers");
  });

  await test.step("the audit log", async () => {
    await open("Project", "Audit log");
    await expect(rows.first()).toContainText(/olga.*variable.deleted.*REGION/);
    await inspect(page, "admin-audit");
    await page.getByRole("searchbox", { name: "Action" }).fill("key.*");
    await expect(rows).toHaveText([/key.revoked/, /key.created.*shop/, /key.created.*olga/]);
    await rows.first().getByRole("link", { name: "olga" }).click();
    await expect(page.getByRole("searchbox", { name: "Actor" })).toHaveValue("user:olga");
    await page.reload();
    await expect(rows).toHaveText([/key.revoked/, /key.created.*shop/]);
    await rows.last().getByRole("button").click();
    await expect(dialog).toContainText("usershop");
    await page.keyboard.press("Escape");
    await page.getByLabel("Before").fill("2020-01-01");
    await expect(page.getByText("No record matches")).toBeVisible();
  });
});

test("each role is shown the pages whose routes answer it", async ({ page }) => {
  const project = await newProject(SOLO);
  const P = `/projects/${project}`;
  const pages = [
    [`${P}/members`, `${P}/members`],
    [`${P}/keys`, `${P}/keys`],
    [`${P}/secrets`, `${P}/secrets`],
    [`${P}/providers`, P],
    [`${P}/backlog`, `${P}/backlog`],
    [`${P}/audit`, `${P}/audit`],
    ["/admin/users", "/users"],
    ["/admin/restored-runs", "/restored-runs"],
    ["/admin/audit", "/audit"],
  ];
  for (const [role, number] of Object.entries({ owner: 6, editor: 3, reviewer: 1, user: 0 })) {
    await become(page, project, role, [role]);
    await page.goto(`${P}/mail`);
    await page.getByRole("link", { name: "Mail" }).waitFor();
    let shown = 0;
    for (const [address, route] of pages) {
      const links = await page.locator(`nav a[href="${address}"]`).count();
      expect((await page.request.get(`/api/v1${route}`)).status(), `${role} at ${address}`).toBe(links ? 200 : 403);
      shown += links;
    }
    expect(shown, role).toBe(number);
  }
  await page.goto(`${P}/keys`);
  await expect(page.getByText("Your roles do not open this page")).toBeVisible();

  const { items } = await (await page.request.get("/api/v1/services")).json();
  expect(items).toContainEqual({ name: "config-service", ready: true, migrations: [] });
});

test("an editor pauses tasks, cancels some, and retries those that failed", async ({ page }) => {
  test.skip(!process.env.CI && spawnSync("kcat", ["-V"]).error !== undefined, "kcat is missing");
  const { dialog, press, submit } = controlsOf(page);
  const locked = await standInModel(() => [], "another key");
  const file = { ...locked.settings, kafka: {}, entry: "clerk", agents: { clerk: {}, spare: {} } };
  const project = await newProject(file);
  const queued = page.getByRole("region", { name: "Tasks" }).locator(".card", { hasText: "Queued" });
  const agentsOf = async (status: string) =>
    (await call("GET", `/projects/${project}/runs?status=${status}`)).items.map(({ agent }) => agent);
  await become(page, project, "ed", ["editor"]);

  await page.goto(`/projects/${project}/backlog`);
  await press("Pause");
  await expect(page.getByText("No more tasks start")).toBeVisible();
  const broker = `127.0.0.1:${JSON.parse(dataFile("ports.json")).ports.kafka}`;
  const tasks = ["clerk", "clerk", "spare"].map((agent, id) => `${JSON.stringify({ id, agent, input: "Hello" })}\n`);
  execFileSync("kcat", ["-P", "-b", broker, "-t", `rookery.tasks.${project}`], { input: tasks.join("") });
  await expect(queued).toContainText("3 of");
  await inspect(page, "admin-backlog");

  await press("Cancel tasks");
  await dialog.getByLabel("Agent").fill("spare");
  await inspect(page, "admin-cancel");
  await submit("Stop these tasks");
  await expect(page.getByText("Cancelled 1 task.")).toBeVisible();
  await expect(queued).toContainText("2 of");

  await press("Resume");
  await expect(queued).toContainText("0 of");
  await page.getByRole("link", { name: "See the failed" }).click();
  await expect(page.locator("tbody tr")).toHaveText([/failed.*clerk/, /failed.*clerk/]);
  await page.goBack();
  await call("PUT", `/projects/${project}`, { ...file, ...(await standInModel(() => ["Done."])).settings });
  await press("Retry failed");
  await dialog.getByLabel("Error code").fill("model_unauthorized");
  await submit("Retry these tasks");
  await expect(page.getByText("Retried 2 tasks.")).toBeVisible();
  await expect.poll(() => agentsOf("completed")).toEqual(["clerk", "clerk"]);
});

test("the administrator sees the instance, and deletes a project", async ({ page }) => {
  const { dialog, rows, press, submit, open } = controlsOf(page);
  const project = await newProject(SOLO);

  await page.goto("/admin/projects");
  await page.getByRole("searchbox").fill(project);
  await expect(rows).toHaveText([/Revision 1/]);
  await inspect(page, "admin-projects");
  await press(`Delete ${project}`);
  await submit("Delete");
  await expect(dialog.getByRole("alert")).toHaveText(`Type ${project} to delete it.`);
  await dialog.getByLabel("The project's name").fill(project);
  await submit("Delete");
  await expect(dialog).toBeHidden();
  await expect(page.getByText("No project matches")).toBeVisible();

  await open("Instance", "Audit log");
  await page.getByRole("searchbox", { name: "Project" }).fill(project);
  await expect(rows).toHaveText([/project.deleted/, /revision/, /revision/]);
  await inspect(page, "admin-instance-audit");

  await open("Instance", "Users");
  await expect(page.getByText("Nobody has signed in yet")).toBeVisible();
  await inspect(page, "admin-users");

  await open("Instance", "Services");
  await expect(page.getByRole("region", { name: "gateway-service" })).toContainText("ReadyIt has no database");
  for (const name of ["config-service", "agent-runtime-service", "mcp-bridge-service", "eval-service"]) {
    const migrations = readdirSync(new URL(`../../${name}/src/main/resources/db/migration`, import.meta.url));
    const service = page.getByRole("region", { name, exact: true });
    await expect(service.getByText("Ready", { exact: true })).toBeVisible();
    await service.getByText("Schema version").click();
    await expect(service.getByText("applied", { exact: true })).toHaveCount(migrations.length);
  }
  await inspect(page, "admin-services");

  await open("Instance", "API reference");
  await page.getByRole("searchbox").fill("post keys");
  await page.getByText("Create a key", { exact: true }).click();
  await expect(page.getByRole("region", { name: "Keys" })).toContainText("expiresAt?: string");
  await expect(page.getByRole("region", { name: "Mail" })).toBeHidden();
  await inspect(page, "admin-reference");
  const opening = page.waitForEvent("popup");
  await page.getByRole("link", { name: "Swagger UI" }).click();
  await expect((await opening).getByText("Create a key", { exact: true })).toBeVisible();
});
