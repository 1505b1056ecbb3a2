import { execFileSync, spawnSync } from "node:child_process";
import { createServer } from "node:http";
import { inspect } from "./support/inspect";
import { listen } from "./support/listen";
import { standInModel } from "./support/model";
import { call, dataFile, expect, newProject, test } from "./support/test";

test("dead letters are sent again or discarded, and restored runs resumed or cancelled", async ({ page }) => {
  test.skip(!process.env.CI && spawnSync("psql", ["-V"]).error !== undefined, "psql is missing");
  let status = 410;
  const answered: number[] = [];
  const receiver = createServer((_request, response) => {
    answered.push(status);
    response.writeHead(status).end();
  }).unref();
  const asking = await standInModel(() => [[{ tool: "ask_user", arguments: { question: "Which?" } }]]);
  const webhook = { url: await listen(receiver), secret: "a shared secret" };
  const project = await newProject({ ...asking.settings, webhook, agents: { desk: { tools: ["ask_user"] } } });
  const start = async () => (await call("POST", `/projects/${project}/runs`, { input: "Hi" })).id;
  const [resumed, cancelled] = [await start(), await start()];
  const rows = page.locator("tbody tr");
  const confirm = (name: string) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect.poll(async () => (await call("GET", `/projects/${project}/dead-letters`)).items).toHaveLength(2);

  await page.goto(`/projects/${project}/backlog`);
  await expect(rows).toHaveText([/webhook.*410/, /webhook.*410/]);
  await inspect(page, "admin-dead-letters");
  status = 204;
  await rows.first().getByRole("button", { name: "Discard" }).click();
  await confirm("Discard");
  await expect(rows).toHaveCount(1);
  await page.getByRole("button", { name: "Send all again" }).click();
  await expect(rows).toHaveCount(0);
  await expect.poll(() => answered).toEqual([410, 410, 204]);

  // A restore would hold the runs of every test on this instance.
  const database = `postgresql://rookery@127.0.0.1:${JSON.parse(dataFile("ports.json")).ports.postgresql}/postgres`;
  execFileSync("psql", [database, "-c", `insert into runtime.holds values ('${resumed}'), ('${cancelled}')`], {
    env: { ...process.env, PGPASSWORD: dataFile("database.key").trim() },
  });
  await page.goto("/admin/restored-runs");
  await expect(rows).toHaveText([new RegExp(project), new RegExp(project)]);
  await inspect(page, "admin-restored-runs");
  await page.getByRole("button", { name: `Resume ${resumed}` }).click();
  await confirm("Resume the run");
  await expect(rows).toHaveCount(1);
  await page.getByRole("button", { name: "Cancel all" }).click();
  await confirm("Cancel them");
  await expect(page.getByText("No run is held")).toBeVisible();
  const statusOf = async (run: string) => (await call("GET", `/projects/${project}/runs/${run}`)).status;
  await expect.poll(() => statusOf(cancelled)).toBe("cancelled");
  expect(await statusOf(resumed)).toBe("waiting");
});
