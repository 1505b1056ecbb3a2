import { inspect } from "./support/inspect";
import { gate, standInModel } from "./support/model";
import { become, call, expect, newProject, test } from "./support/test";

test("a suite is built, holds back a worse revision, shows why, and lets the mended one go live", async ({
  page,
  expectedComplaints,
}) => {
  expectedComplaints.push(/status of 422.*\/cases$/, /status of 412.*\/core$/);
  const mended = gate();
  const model = await standInModel(({ messages }) => {
    const [instruction, asked] = [messages[0].content, messages.at(-1).content];
    if (instruction.includes("Be rude") && asked.includes("France")) return ["Look it up"];
    return [...(instruction.includes("Be kind") ? [mended.opened] : []), asked.includes("France") ? "Paris" : "Hello"];
  });
  const project = await newProject({ ...model.settings, agents: { desk: { instruction: "Answer." } } });
  const api = `/projects/${project}`;
  const dialog = page.getByRole("dialog");
  const rows = page.getByRole("table", { name: "Cases" }).locator("tbody tr");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const submit = async (name: string) => {
    await dialog.getByRole("button", { name, exact: true }).click();
    await expect(dialog).toBeHidden();
  };
  const choose = (text: string) =>
    dialog
      .getByLabel("File")
      .setInputFiles({ name: "cases.CSV", mimeType: "application/vnd.ms-excel", buffer: Buffer.from(text) });
  const release = async (instruction: string) => {
    await page.getByRole("radio", { name: "List" }).click();
    await page.getByRole("button", { name: "desk", exact: true }).click();
    await page.getByRole("textbox", { name: "Instruction" }).fill(instruction);
    await button("Release").click();
    await submit("Release");
  };

  await test.step("cases come from a run and from a sheet, and an edit overwrites nobody", async () => {
    const run = await call("POST", `${api}/runs`, { input: "Good day" });
    await call("PUT", `${api}/evals/core`, { cases: [] });
    await page.goto(`${api}/runs/${run.id}`);
    await expect(button("Add to a suite")).toBeEnabled();
    await button("Add to a suite").click();
    await page.getByRole("link", { name: "Open core" }).click();

    await button("Upload").click();
    await choose("Question;Expected;Method\nThe capital of France?;Paris;guess\n");
    await dialog.getByRole("button", { name: "Upload" }).click();
    await expect(dialog.getByRole("alert")).toContainText("row 2");
    await choose("Question;Expected;Note\nThe capital of France?;Paris;easy\n");
    await submit("Upload");
    await expect(page.getByText("Saved, with 1 warning")).toBeVisible();

    await button("Good day").click();
    await dialog.getByLabel("Method").selectOption("exact");
    const recordings = [{ tool: "ask_user", result: "Blue" }];
    await call("POST", `${api}/evals/core/cases`, [{ turns: ["Hi", "Hi again"], expected: "Hello", recordings }]);
    await submit("Save");
    await expect(rows).toHaveText([/Good day.*exact/, /France/, /Hi again.*2 turns/]);
    await button("Settings").click();
    await dialog.getByLabel("Minimum score").fill("0.9");
    await submit("Save");
    expect(await call("GET", `${api}/evals/core`)).toMatchObject({
      gate: { minScore: 0.9 },
      cases: [{}, {}, { recordings }],
    });
  });

  await test.step("a worse revision is held back, and the mended one goes live by itself", async () => {
    await page.getByRole("link", { name: "Builder" }).click();
    await release("Be rude.");
    await expect(page.getByRole("list", { name: "Gates" })).toContainText("core: failed.");
    await expect(page.getByRole("button", { name: /^Revision 1 live/ })).toBeVisible();
    await page.getByRole("link", { name: "See the eval run" }).click();
    await expect(page.getByText("It did not pass the gate.")).toBeVisible();
    await expect(rows).toHaveText([/passed/, /failed.*Look it up/, /passed/]);
    await inspect(page, "eval-run");
    await page.getByRole("link", { name: "Compare" }).click();
    await expect(rows).toHaveText([/worse.*France.*Paris.*Look it up/, /same/, /same/]);

    await page.getByRole("link", { name: "Builder" }).click();
    await release("Be kind.");
    await expect(page.getByRole("button", { name: /^Revision 3 awaits evals/ })).toBeVisible();
    mended.open();
    await expect(page.getByText("Revision 3 is live.")).toBeVisible();
    await expect(button("Discard")).toBeDisabled();
  });

  await test.step("an owner overrides, and a replay shows what the revision changes", async () => {
    await page.getByRole("button", { name: /^Revision 2 / }).click();
    await button("Release this").click();
    await dialog.getByLabel("Reason for the override").fill("Rudeness is wanted");
    await submit("Override and release");
    const { items } = await call("GET", `${api}/audit?action=gate.overridden`);
    expect(items).toMatchObject([{ target: "2", details: { reason: "Rudeness is wanted" } }]);

    await call("POST", `${api}/runs`, { input: "And of France?", revision: 1 });
    await page.getByRole("link", { name: "Evals" }).click();
    await button("New replay").click();
    await expect(dialog).toContainText("only your own conversations");
    await dialog.getByLabel("Revision").selectOption("2");
    await submit("Start");
    await page
      .getByRole("row", { name: /answer/ })
      .getByRole("button")
      .click();
    await expect(dialog).toContainText(/And of France.*BeforeParis.*AfterLook it up/);
  });

  await test.step("another editor reads the gating suite, and cannot change it", async () => {
    await become(page, project, "eve", ["editor"]);
    await page.goto(`${api}/evals/core?view=history`);
    await expect(page.getByRole("figure", { name: "Cases" })).toContainText("gate 0.9");
    await expect(page.locator("tbody tr")).toHaveText([/Revision 3.*1.00/, /Revision 2live.*0.66/, /Revision 1.*1.00/]);
    await inspect(page, "eval-history");
    await page.getByRole("radio", { name: "Cases" }).click();
    await button("Hi again").click();
    await expect(dialog.getByLabel("Result", { exact: true })).toBeDisabled();
    await expect(button("Save")).toBeHidden();
  });
});
