import { inspect } from "./support/inspect";
import { call, dataFile, expect, newProject, test } from "./support/test";

test("the settings and addresses that are shown reach the exposed agents", async ({ page }) => {
  const project = await newProject({ agents: { desk: {} } });
  await page.goto(`/projects/${project}/connect`);
  await expect(page.getByText("Nothing is published")).toBeVisible();

  const agents = { desk: { expose: ["mcp", "openai", "a2a", "agui"] }, clerk: { expose: ["mcp"] }, hidden: {} };
  await call("PUT", `/projects/${project}`, { agents });
  await page.reload();
  await expect(page.locator("pre")).toContainText('"command"');
  await inspect(page, "connect");
  await page.getByLabel("Server").selectOption("The agent clerk");
  await expect(page.locator("pre")).toContainText("clerk");
  await page.getByRole("radio", { name: "Cursor" }).click();

  const settings = (await page.locator("pre").innerText()).replace("YOUR_KEY", dataFile("admin.key"));
  const { url, headers } = JSON.parse(settings).mcpServers[`${project}-clerk`];
  const listed = await page.request.post(url, { headers, data: { jsonrpc: "2.0", id: 1, method: "tools/list" } });
  expect((await listed.json()).result.tools).toMatchObject([{ name: "call_clerk_agent" }]);
  const card = await page.getByRole("region", { name: "A2A" }).locator("code").innerText();
  expect(await (await page.request.get(card)).json()).toMatchObject({ name: "desk" });
});
