import { inspect } from "./support/inspect";
import { standInModel } from "./support/model";
import { become, call, expect, newProject, test } from "./support/test";

test("a run is found, shows each step's exact request, and is forked from a step", async ({ page }) => {
  const asked = [];
  const model = await standInModel((request) => {
    asked.push(request);
    const last = request.messages.at(-1);
    if (request.messages[0].content.includes("You greet")) {
      return last.content.includes("sum")
        ? [[{ tool: "transfer_to_maths", arguments: { reason: "A sum" } }]]
        : ["Good day"];
    }
    return last.content === "42" ? ["It is 42."] : [[{ tool: "calculator", arguments: { expression: "6*7" } }]];
  });
  const project = await newProject({
    ...model.settings,
    agents: {
      desk: { instruction: "You greet {user.id}.", handoffs: ["maths"] },
      maths: { instruction: "You calculate.", tools: ["calculator"] },
    },
  });
  await call("POST", `/projects/${project}/runs`, { input: "Hello there" });
  await call("POST", `/projects/${project}/runs`, { input: "Do the sum 100% right" });
  const links = page.getByRole("table").getByRole("link");
  const step = page.getByRole("region", { name: "Step" });

  await page.goto(`/projects/${project}/runs`);
  await expect(links).toHaveCount(2);
  await inspect(page, "runs");
  await page.getByLabel("Status").selectOption("failed");
  await expect(page.getByText("No run fits these filters")).toBeVisible();
  // The second choice is made before the page has shown the first.
  await page.getByRole("search").evaluate(async (filters) => {
    for (const [label, value] of Object.entries({ Status: "completed", Agent: "desk" })) {
      const select = filters.querySelector(`[aria-label=${label}]`);
      Object.assign(select, { value }).dispatchEvent(new Event("change", { bubbles: true }));
      for (let turn = 0; turn < 100; turn++) await Promise.resolve();
    }
  });
  await expect(links).toHaveText(["Hello there"]);
  await page.getByLabel("Agent").selectOption("");
  await page.getByRole("searchbox").fill("% SUM 42");
  await expect(links).toHaveText(["Do the sum 100% right"]);
  await links.click();

  await page.getByRole("treeitem", { name: "agent maths" }).click();
  await expect(step).toContainText("handoff: A sum");
  await page.keyboard.press("End");
  await expect(step).toContainText("100 in, 20 out");
  await expect(step).toContainText("0.0004");
  await expect(step.locator(".messages .prose").first()).toHaveJSProperty(
    "textContent",
    asked.at(-1).messages[0].content,
  );
  await expect(step.locator(".messages > li")).toHaveCount(asked.at(-1).messages.length);
  await inspect(page, "trace");

  await page.getByRole("radio", { name: "Routing" }).click();
  await expect(page.locator(".react-flow__edge")).toHaveText(["handoff", "call"]);
  await inspect(page, "routing");
  await page.getByRole("radio", { name: "Waterfall" }).click();

  const callsBefore = asked.length;
  await page.getByRole("button", { name: "Fork from here" }).click();
  await page.getByRole("button", { name: "Fork", exact: true }).click();
  await expect(page.getByRole("link", { name: "forked from another run" })).toBeVisible();
  await expect(page.getByRole("treeitem", { name: /^run desk.*completed/ })).toBeVisible();
  expect(asked.length).toBe(callsBefore + 1);

  await become(page, project, "rita", ["reviewer"]);
  await page.goto(`/projects/${project}/runs`);
  await page.getByRole("radio", { name: "Everybody's sessions" }).click();
  await page.getByRole("link", { name: "Hello there" }).click();
  await page.getByRole("table", { name: "Runs" }).getByRole("link").click();
  await page.getByRole("treeitem", { name: "model reply" }).click();
  await expect(step).toContainText("Good day");
  await expect(step).not.toContainText("You greet");
  await expect(page.getByRole("button", { name: "Fork from here" })).toBeHidden();
});

test("a trace of 2,000 steps renders only what is in sight, and the keyboard reaches its end", async ({ page }) => {
  // An agent may take 1,000 steps at most, so two take turns, with ten rounds of fifty calls each.
  let round = 0;
  const model = await standInModel(({ tools }) => {
    if (++round === 44) return ["All added"];
    const handoff = tools.map((tool) => tool.function.name).find((name) => name.startsWith("transfer_to_"));
    const sums = Array.from({ length: 50 }, (_, index) => ({
      tool: "calculator",
      arguments: { expression: `${round}+${index}` },
    }));
    return [round % 11 === 0 ? [{ tool: handoff, arguments: {} }] : sums];
  });
  const adder = (other: string) => ({ tools: ["calculator"], handoffs: [other], limits: { steps: 1000 } });
  const project = await newProject({ ...model.settings, agents: { left: adder("right"), right: adder("left") } });
  const run = await call("POST", `/projects/${project}/runs`, { input: "Add" });
  expect(run.error).toBeNull();

  await page.goto(`/projects/${project}/runs/${run.id}`);
  await expect(page.getByText(/2,0\d\d steps/)).toBeVisible();
  await page.getByRole("tree").press("End");

  await expect(page.getByRole("treeitem", { selected: true })).toBeInViewport();
  await expect(page.getByRole("region", { name: "Step" })).toContainText("All added");
  expect(await page.getByRole("treeitem").count()).toBeLessThan(80);
  await page.getByRole("radio", { name: "Routing" }).click();
  await expect(page.getByRole("button", { name: "calculator 2,000 calls" })).toBeVisible();
});
