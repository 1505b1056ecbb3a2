import { inspect } from "./support/inspect";
import { dataFile, expect, newProject, shopUrl, test } from "./support/test";

test("an editor sees the servers, tries a tool, and connects a client to a published set", async ({ page }) => {
  const project = await newProject({
    toolServers: {
      shop: { url: shopUrl(), tools: { refund: { approval: "required", bind: { customer: "{user.id}" } } } },
      crm: { url: shopUrl(), headers: { "X-Key": "${secret:UNSET}" } },
      old: { url: shopUrl(), enabled: false },
    },
    toolSets: { till: { tools: ["calculator"] } },
    agents: { desk: {} },
  });
  await page.goto(`/projects/${project}/tools`);
  await expect(page.getByRole("region", { name: "shop" })).toContainText("1 tool");
  await expect(page.getByRole("region", { name: "crm" }).getByRole("alert")).toContainText("UNSET");
  await inspect(page, "tools");

  await page.getByRole("button", { name: "Try shop.refund" }).click();
  await page.getByLabel("Arguments").fill("{");
  await page.getByRole("button", { name: "Call", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("This is not JSON");
  await page.getByLabel("Arguments").fill('{"order": "4711", "amount": 5}');
  await page.getByRole("button", { name: "Call", exact: true }).click();
  await page.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("log").getByText("Refunded $5 to admin for order 4711").last()).toBeVisible();
  await inspect(page, "try-tool");
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Connect to till" }).click();
  await page.getByRole("radio", { name: "VS Code" }).click();
  const settings = (await page.locator("pre").innerText()).replace("YOUR_KEY", dataFile("admin.key"));
  const { url, headers } = JSON.parse(settings).servers[`${project}-till`];
  const params = { name: "calculator", arguments: { expression: "6*7" } };
  const called = await page.request.post(url, {
    headers,
    data: { jsonrpc: "2.0", id: 1, method: "tools/call", params },
  });
  expect((await called.json()).result.content).toEqual([{ type: "text", text: "42" }]);
});
