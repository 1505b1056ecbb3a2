import { createHmac } from "node:crypto";
import { inspect } from "./support/inspect";
import { call, expect, newProject, test } from "./support/test";

test("a trigger is made in the builder, and its page shows what came of its deliveries", async ({ page }) => {
  const morning = { cron: { schedule: "0 7 1 1 *", timeZone: "Europe/Berlin" }, input: "Report", agent: "desk" };
  const project = await newProject({ agents: { desk: {} }, triggers: { morning } });
  await page.goto(`/projects/${project}/builder`);
  await page.getByLabel("Add to triggers").fill("orders");
  await page.keyboard.press("Enter");
  const orders = page.getByRole("group", { name: "orders", exact: true });
  await orders.getByRole("button", { name: "Add webhook" }).click();
  await orders.getByLabel("Secret", { exact: true }).fill("shared");
  await orders.getByLabel("Input", { exact: true }).fill("Check order {value.id}");
  await orders.getByLabel("Agent", { exact: true }).selectOption("desk");
  await page.getByRole("button", { name: "Release", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Release", exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect((await call("GET", `/projects/${project}`)).spec.triggers.orders).toEqual({
    webhook: { secret: "shared" },
    input: "Check order {value.id}",
    agent: "desk",
  });

  await page.getByRole("link", { name: "Triggers" }).click();
  const section = page.getByRole("region", { name: "orders" });
  const address = await section.locator("code").innerText();
  for (const [id, data] of Object.entries({ whole: '{"id": 17}', partial: "{}" })) {
    const time = String(Math.floor(Date.now() / 1000));
    const signature = createHmac("sha256", "shared").update(`${id}.${time}.${data}`).digest("base64");
    const headers = { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": `v1,${signature}` };
    await fetch(address, { method: "POST", headers, body: data });
  }
  await page.reload();
  await expect(section.getByRole("row", { name: /partial.*needs \{value\.id\}.*rejected/ })).toBeVisible();
  await expect(section.getByRole("row", { name: /whole.*completed/ })).toBeVisible();
  await expect(page.getByRole("region", { name: "morning" })).toContainText("Next tick");
  await inspect(page, "triggers");
  await section.getByRole("link", { name: "All its runs" }).click();
  await expect(page.getByRole("link", { name: "Check order 17" })).toBeVisible();
});
