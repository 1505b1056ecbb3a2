import { gzipSync } from "node:zlib";
import { inspect } from "./support/inspect";
import { gate, standInModel } from "./support/model";
import { chatIn, startSite, tokenOf } from "./support/site";
import { call, expect, newProject, shopUrl, test } from "./support/test";

const GREETING = "Assistant: Welcome to the shop";

test("a widget is made, embedded in another site, chatted with, and revoked", async ({
  page,
  browser,
  baseURL,
  expectedComplaints,
}) => {
  expectedComplaints.push(/status of 422.*\/widgets$/);
  const midway = gate();
  const model = await standInModel(({ messages }) => {
    const { role, content } = messages.at(-1);
    if (role === "tool") return [content];
    if (content.includes("Refund")) return [[{ tool: "refund", arguments: { order: "A17", amount: 20 } }]];
    if (content.includes("for ever")) return ["Still going", gate().opened];
    if (!content.includes("plans")) return [messages[0].content];
    return [
      "We have **two** plans.",
      midway.opened,
      ` <img src=x>\n\n| Plan | Price |\n|---|---|\n| Small | $5 |\n| Large | $20 |\n\n![Chart](${origin}/chart.png)`,
    ];
  });
  const refund = { approval: "required", bind: { customer: "{user.sub}" } };
  const project = await newProject({
    ...model.settings,
    toolServers: { shop: { url: shopUrl(), tools: { refund } } },
    agents: { clerk: { instruction: "You are {user.name}.", tools: ["shop"], examples: ["Who am I?"] } },
  });
  let attributes = 'data-greeting="Welcome to the shop"';
  let embedCode = "";
  const origin = await startSite(baseURL, () => embedCode.replace("defer", `${attributes} defer`));

  await page.goto(`/projects/${project}/widgets`);
  await page.getByRole("button", { name: "New widget" }).click();
  await expect(page.getByLabel("Agent")).toHaveValue("clerk");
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
  const preview = chatIn(page);
  await preview.button("Who am I?").click();
  await expect(preview.log).toContainText("You are Visitor.");
  await inspect(page, "widget-detail");

  const site = await browser.newPage();
  const { frame, input, button, log, say, complaints } = chatIn(site);
  const launcher = site.getByRole("button", { name: "Shop help" });

  await test.step("an anonymous visitor chats by keyboard, and a reload in the middle loses nothing", async () => {
    await site.goto(origin);
    await launcher.press("Enter");
    await expect(input).toBeFocused();
    await expect(log).toHaveText(GREETING);
    await say("Which <b>plans</b> are there?");
    await expect(log.locator("strong")).toHaveText("two");
    await input.press("Escape");
    await expect(launcher).toBeFocused();
    await expect(input).toBeHidden();

    await site.reload();
    await site.evaluate("Rookery.toggle()");
    await expect(button("Stop")).toBeVisible();
    midway.open();
    await expect(log).toContainText(/<b>plans<\/b>.*We have two plans. <img src=x>.*Chart/s);
    await expect(log.locator("img, b")).toHaveCount(0);
    await button("Good answer").click();
    await expect(button("Good answer")).toHaveAttribute("aria-pressed", "true");
    await expect.poll(async () => (await call("GET", `/projects/${project}/ratings`)).items).toMatchObject([{ up: 1 }]);
    await say("Go on for ever");
    await expect(log).toContainText("Still going");
    await button("Stop").click();
    await expect(log).toContainText("Stopped");
    await inspect(site, "widget-embedded", site.frame({ url: /widget\/frame/ }));
    expect(complaints).toEqual([]);
  });

  await test.step("a visitor on a phone sees nothing of that, and gets the whole screen", async () => {
    attributes += ' data-position="bottom-left" data-theme="dark" data-color="#facc15" data-size="huge"';
    const viewport = { width: 390, height: 844 };
    const phone = await browser.newPage({ viewport, isMobile: true, hasTouch: true });
    const chat = chatIn(phone);
    const round = phone.getByRole("button", { name: "Shop help" });
    await phone.goto(origin);
    await expect(round).toHaveCSS("left", "20px");
    await expect(round).toHaveCSS("background-color", "rgb(250, 204, 21)");
    await round.tap();
    await chat.button("Who am I?").tap();
    await expect(chat.log).toHaveText(`${GREETING}You: Who am I?Assistant: You are Visitor.`);
    await expect(chat.frame.locator("html")).toHaveCSS("color-scheme", "dark");
    expect(await phone.locator("iframe").boundingBox()).toEqual({ x: 0, y: 0, ...viewport });
    await chat.button("Erase the conversation").tap();
    await chat.button("Erase").tap();
    await expect(chat.log).toHaveText(GREETING);
    await chat.button("Close").tap();
    await expect(chat.input).toBeHidden();
    expect(chat.complaints).toEqual([expect.stringContaining("data-size has a value that is not allowed")]);

    const frameUrl = await phone.locator("iframe").getAttribute("src");
    await phone.goto(await startSite(baseURL, () => `${embedCode}<iframe src="${frameUrl}"></iframe>`));
    for (const refusal of ["Rookery: no widget", "frame-ancestors"]) {
      await expect.poll(() => chat.complaints.join(), "on a site that is not listed").toContain(refusal);
    }
    await expect(round).toHaveCount(0);
    await phone.close();
  });

  await test.step("a signed visitor has a chat of their own, until the site resets it", async () => {
    const identify = (...tokens: string[]) =>
      site.evaluate((tokens) => window.Rookery.identify(async () => tokens.shift()), tokens);
    const ann = { sub: "ann", name: "Ann" };
    await identify(tokenOf(ann, signingSecret, -120), tokenOf(ann, signingSecret));
    await button("Who am I?").click();
    await expect(log).toHaveText(`${GREETING}You: Who am I?Assistant: You are Ann.`);
    await say("Refund my order");
    await button("Yes").press("Enter");
    await expect(log).toContainText("Refunded $20");

    for (const change of [
      () => identify(tokenOf({ sub: "bob" }, signingSecret)),
      () => site.evaluate("Rookery.reset()"),
    ]) {
      await change();
      await expect(button("Who am I?")).toBeVisible();
      await expect(log).toHaveText(GREETING);
    }
    await identify(tokenOf(ann, signingSecret));
    await expect(log).toContainText("Refunded $20");
    expect(complaints, "only the expired token was refused").toEqual([expect.stringContaining("401")]);
  });

  await test.step("revoking the key ends the chat", async () => {
    await page.getByRole("button", { name: "Revoke the public key" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
    await expect(page.getByText(/^<script/)).not.toHaveText(embedCode);
    await say("Are you there?");
    await expect(frame.getByRole("alert")).toHaveText("This chat is no longer available.");
    await site.close();
    await page.getByRole("main").getByRole("link", { name: "Widgets" }).click();
    await expect(page.getByRole("row", { name: /site clerk/ })).toBeVisible();
    await inspect(page, "widgets");
  });

  const loader = await page.request.get("/widget.js");
  expect(gzipSync(await loader.body()).length).toBeLessThan(5000);
});

test("the admin page edits one widget, overwrites nobody unasked, and loses no edit with its key", async ({
  page,
  expectedComplaints,
}) => {
  expectedComplaints.push(/status of (401|409|412).*\/widget\/admin$/);
  const project = await newProject({ agents: { clerk: { instruction: "Help." } } });
  const { key, adminKey } = await call("POST", `/projects/${project}/widgets`, { name: "site", agent: "clerk" });
  await page.context().clearCookies();

  await page.goto("/widget/admin");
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
  const renewed = await call("POST", `/projects/${project}/widgets/site/revoke`, { credential: "adminKey" });
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByLabel("Admin key").fill(renewed.adminKey);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Saved.")).toBeVisible();

  expect((await call("GET", `/projects/${project}`)).spec.agents).toEqual({
    clerk: { instruction: "Help in few words." },
    other: {},
  });
  expect((await call("GET", `/projects/${project}/widgets`)).items[0].looks.title).toBe("Ask us");

  await test.step("a change that a gate has let through is not taken for somebody else's", async () => {
    const suite = { gate: { minScore: 1 }, cases: [{ input: "Hi", maxSeconds: 600 }] };
    await call("PUT", `/projects/${project}/evals/core`, suite);
    const live = async () => (await call("GET", `/projects/${project}`)).spec.agents.clerk.instruction;
    for (const instruction of ["Help kindly.", "Help in few words."]) {
      await page.getByLabel("Instruction").fill(instruction);
      await page.getByRole("button", { name: "Save" }).click();
      await expect(page.getByText("goes live by itself")).toBeVisible();
      await expect.poll(live, { intervals: [100] }).toBe(instruction);
    }
  });
});
