import { createHmac } from "node:crypto";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { inspect } from "./support/inspect";
import { listen } from "./support/listen";
import { call, expect, newProject, shopUrl, test } from "./support/test";

/** A site of another origin, whose policy allows nothing but Rookery. */
async function startSite(embedCode: () => string) {
  const rookery = process.env.ROOKERY_URL;
  const server = createServer((_request, response) => {
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.setHeader(
      "Content-Security-Policy",
      `default-src 'none'; img-src 'self'; script-src ${rookery}; connect-src ${rookery}; frame-src ${rookery}`,
    );
    response.end(`<!doctype html><html lang="en"><title>Shop</title>
      <meta name="viewport" content="width=device-width"><main><h1>Shop</h1></main>${embedCode()}`);
  });
  server.unref();
  return (await listen(server)).replace("127.0.0.1", "localhost");
}

function tokenOf(sub: string, secret: string, seconds = 600): string {
  const parts = [{ alg: "HS256" }, { sub, exp: Math.floor(Date.now() / 1000) + seconds }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

function chatIn(page: Page) {
  const frame = page.frameLocator("iframe");
  const input = frame.getByRole("textbox", { name: "Message" });
  return {
    frame,
    input,
    log: frame.getByRole("log"),
    async say(text: string) {
      await input.fill(text);
      await expect(frame.getByRole("button", { name: "Send" })).toBeEnabled();
      await input.press("Enter");
    },
  };
}

const team = () => ({
  toolServers: { shop: { url: shopUrl(), tools: { refund: { approval: "required", bind: { customer: "{user.sub}" } } } } },
  agents: { clerk: { instruction: "Help.", tools: ["calculator", "shop"], examples: ["What is 12 times 7?"] } },
});

test("a widget is made, embedded in another site, chatted with, and revoked", async ({ page, expectedComplaints }) => {
  expectedComplaints.push(/status of 422.*\/widgets$/);
  let embedCode = "";
  const origin = await startSite(() => embedCode.replace(" defer", ' data-greeting="Welcome to the shop" defer'));
  const project = await newProject(team());

  await page.goto(`/projects/${project}/widgets`);
  await page.getByRole("button", { name: "New widget" }).click();
  await page.getByLabel("Name").fill("site");
  await page.getByLabel("Title").fill("Shop help");
  await page.getByLabel("Origins").fill(`${origin}/shop`);
  await page.getByRole("button", { name: "Create" }).click();
  await expect(page.getByLabel("Origins")).toHaveAccessibleDescription(/must be a scheme and a host/);
  await inspect(page, "widget-form");
  await page.getByLabel("Origins").fill(origin);
  await page.getByRole("button", { name: "Create" }).click();
  const signingSecret = await page.getByText(/^wss_/).innerText();
  await page.getByRole("button", { name: "Done" }).click();
  embedCode = await page.getByText(/^<script/).innerText();
  await chatIn(page).frame.getByRole("button", { name: "What is 12 times 7?" }).click();
  await expect(chatIn(page).log).toContainText("84");
  await inspect(page, "widget-detail");

  const site = await page.context().newPage();
  const complaints: string[] = [];
  site.on("pageerror", (error) => complaints.push(error.message));
  site.on("console", (message) => complaints.push(message.text()));
  const { frame, input, log, say } = chatIn(site);
  const launcher = site.getByRole("button", { name: "Shop help" });

  await test.step("an anonymous visitor chats by keyboard, and finds the chat again", async () => {
    await site.goto(origin);
    await launcher.press("Enter");
    await expect(input).toBeFocused();
    await expect(log).toHaveText("Assistant: Welcome to the shop");
    await say("What is 6 times 7? <b>now</b>");
    await expect(log).toContainText("42");
    await input.press("Escape");
    await expect(launcher).toBeFocused();
    await expect(input).toBeHidden();
    await site.reload();
    await site.evaluate("Rookery.toggle()");
    await expect(log).toContainText(/<b>now<\/b>.*42/s);
    await inspect(site, "widget-embedded", site.frame({ url: /widget\/frame/ }));
    expect(complaints).toEqual([]);
  });

  await test.step("a signed visitor has a chat of their own, until the site resets it", async () => {
    const identify = (...tokens: string[]) =>
      site.evaluate((tokens) => window.Rookery.identify(async () => tokens.shift()), tokens);
    await identify(tokenOf("ann", signingSecret, -120), tokenOf("ann", signingSecret));
    await expect(log).toHaveText("Assistant: Welcome to the shop");
    await say("Please refund $20 for order: A17");
    await frame.getByRole("button", { name: "Yes" }).click();
    await expect(log).toContainText("Refunded $20");

    await site.evaluate("Rookery.reset()");
    await expect(frame.getByRole("button", { name: "What is 12 times 7?" })).toBeVisible();
    await expect(log).toHaveText("Assistant: Welcome to the shop");
    await identify(tokenOf("ann", signingSecret));
    await expect(log).toContainText("Refunded $20");
    expect(complaints).toEqual([expect.stringContaining("401")]);
  });

  await test.step("a site that is not listed gets neither the button nor the frame", async () => {
    const stranger = await page.context().newPage();
    const warned = stranger.waitForEvent("console", (message) => message.text().includes("Rookery: no widget"));
    const blocked = stranger.waitForEvent("console", (message) => message.text().includes("frame-ancestors"));
    const frameUrl = await site.locator("iframe").getAttribute("src");
    await stranger.goto(await startSite(() => `${embedCode}<iframe src="${frameUrl}"></iframe>`));
    await Promise.all([warned, blocked]);
    await expect(stranger.getByRole("button")).toHaveCount(0);
    await stranger.close();
  });

  await test.step("revoking the key ends the chat", async () => {
    await page.getByRole("button", { name: "Revoke the public key" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
    await expect(page.getByText(/^<script/)).not.toHaveText(embedCode);
    await say("Are you there?");
    await expect(frame.getByRole("alert")).toHaveText("This chat is no longer available.");
    await page.getByRole("main").getByRole("link", { name: "Widgets" }).click();
    await expect(page.getByRole("row", { name: /site clerk/ })).toBeVisible();
    await inspect(page, "widgets");
  });

  const loader = await page.request.get(`${process.env.ROOKERY_URL}/widget.js`);
  expect(gzipSync(await loader.body()).length).toBeLessThan(5000);
});

test("the admin page edits one widget, and overwrites nobody unasked", async ({ page, expectedComplaints }) => {
  expectedComplaints.push(/status of 412/);
  const project = await newProject(team());
  const { key, adminKey } = await call("POST", `/projects/${project}/widgets`, { name: "site", agent: "clerk" });
  await page.context().clearCookies();

  await page.goto(`${process.env.ROOKERY_URL}/widget/admin`);
  await page.getByLabel("Admin key").fill(key);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("can only chat");
  await page.getByLabel("Admin key").fill(adminKey);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Instruction")).toHaveValue("Help.");
  await page.getByLabel("Instruction").fill("Help in few words.");
  await page.getByLabel("Title").fill("Ask us");

  await call("PUT", `/projects/${project}`, { agents: { clerk: { instruction: "Help in French." } } });
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Help in French.")).toBeVisible();
  await inspect(page, "widget-admin");
  await call("PUT", `/projects/${project}`, { agents: { clerk: { instruction: "Help in French." }, other: {} } });
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();

  expect((await call("GET", `/projects/${project}`)).spec.agents).toEqual({
    clerk: { instruction: "Help in few words." },
    other: {},
  });
  expect((await call("GET", `/projects/${project}/widgets`)).items[0].looks.title).toBe("Ask us");
});
