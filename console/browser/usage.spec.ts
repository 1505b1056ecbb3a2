import { readFileSync } from "node:fs";
import { inspect } from "./support/inspect";
import { standInModel } from "./support/model";
import { become, call, expect, newProject, test } from "./support/test";

test("usage is summed, narrowed down to one call, exported and held against the budgets", async ({ page }) => {
  const model = await standInModel(() => ["Done."]);
  const locked = await standInModel(() => [], "another key");
  const project = await newProject({
    ...model.settings,
    providers: { ...model.settings.providers, locked: locked.settings.providers.test },
    budgets: [
      { per: "month", cost: 1 },
      { agent: "billing", per: "month", tokens: 9000 },
    ],
    entry: "desk",
    agents: { desk: {}, billing: { generation: { maxOutputTokens: 100 } }, stranded: { model: "locked/model" } },
  });
  const figures = page.locator(".figures dd");
  const rows = page.locator("tbody tr");
  const view = (name: string) => page.getByRole("radio", { name, exact: true }).click();

  await page.goto(`/projects/${project}/usage`);
  await expect(page.getByText("No model calls")).toBeVisible();

  // Each call that is answered takes 100 tokens in and 20 out, and costs 0.0004.
  const { key } = await call("POST", `/projects/${project}/keys`, { user: "ann" });
  const run = (agent: string, headers = {}) =>
    call("POST", `/projects/${project}/runs`, { agent, input: "Hi" }, headers);
  await run("desk", { Authorization: `Bearer ${key}` });
  await run("billing", { Authorization: `Bearer ${key}` });
  const own = await run("billing");
  await run("stranded");

  await page.reload();
  await expect(figures).toHaveText(["4", "360", "0.0012", "75%", /s$/]);
  for (const name of ["Tokens", "Cost", "Success rate", "Mean latency"]) {
    await expect(
      page.getByRole("figure", { name }).locator(".recharts-rectangle, .recharts-dot").first(),
    ).toBeVisible();
  }
  await inspect(page, "usage");

  await test.step("from a day to its hours, and back", async () => {
    await rows.getByRole("link").first().click();
    await expect(page.getByRole("table", { name: "Usage by hour" })).toBeVisible();
    await expect(page.getByRole("main")).toBeFocused();
    await expect(page.getByLabel("To", { exact: true })).toHaveValue(await page.getByLabel("From").inputValue());
    await page.goBack();
    await expect(page.getByRole("table", { name: "Usage by day" })).toBeVisible();
  });

  await test.step("by user, model and agent", async () => {
    await view("User");
    await expect(rows).toHaveText([/^ann2 calls200400.0008100%/, /^The administrator2 calls100200.000450%/]);
    await view("Model");
    await expect(rows).toHaveText([/^test\/model3 calls/, /^locked\/model1 call.*0%/]);
    await view("Agent");
    await expect(rows).toHaveText([/^billing2 calls/, /^desk1 call/, /^stranded1 call/]);
    await inspect(page, "usage-agents");
  });

  await test.step("a bar narrows the page, whose address keeps that", async () => {
    await page.getByRole("figure", { name: "Tokens" }).locator(".recharts-bar-rectangle path").first().click();
    await expect(page).toHaveURL(/agent=billing/);
    await page.reload();
    await expect(figures).toHaveText(["2", "240", "0.0008", "100%", /s$/]);
    await rows.getByRole("link", { name: "2 calls" }).click();
    await expect(rows).toHaveText([/The administrator/, /ann/]);
    await inspect(page, "usage-calls");
  });

  await test.step("the export has the calls that are shown", async () => {
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: "CSV" }).click();
    const lines = readFileSync(await (await downloading).path(), "utf8")
      .trimEnd()
      .split("\n");
    expect(lines).toEqual([/^\uFEFF[^\uFEFF]*agent/, new RegExp(own.id), /user:ann/].map(expect.stringMatching));
  });

  await test.step("a call leads to its run, if that may be read", async () => {
    await rows.last().getByRole("button").click();
    await expect(page.getByRole("dialog")).toContainText("Only its user and reviewers can open the run");
    await page.keyboard.press("Escape");
    await rows.first().getByRole("button").click();
    await inspect(page, "usage-call");
    await page.getByRole("link", { name: "Open the run" }).click();
    await expect(page).toHaveURL(`/projects/${project}/runs/${own.id}`);
    await expect(page.getByRole("dialog")).toBeHidden();
    await page.goBack();
  });

  await view("Budgets");
  await expect(page.getByRole("region", { name: "Agent billing" })).toContainText("240 of 9,0008,760 left");
  await expect(page.getByRole("region", { name: "The project" })).toContainText("0.0012 of 1.000.99 left");
  await inspect(page, "usage-budgets");

  await become(page, project, "ann", ["reviewer"]);
  await page.goto(`/projects/${project}/usage`);
  await expect(page.getByText("This is your own usage")).toBeVisible();
  await expect(figures.first()).toHaveText("2");
});
