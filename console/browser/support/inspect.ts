import { expect, type Frame, type Page } from "@playwright/test";
import axe from "axe-core";

const WIDE = { width: 1440, height: 900 };
const NARROW = { width: 390, height: 844 };
// A theme changes nothing but colours.
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
// A width changes no colours, and these are the dearest rules.
const WITHOUT_COLOURS = Object.fromEntries(COLOUR_RULES.map((rule) => [rule, { enabled: false }]));

/**
 * Holds the page as it stands to axe, wide in both themes and narrow, and to the screen's width.
 * If SCREENSHOTS names a folder, it gets a picture of each. With `within`, it is that frame of the page which is checked.
 */
export async function inspect(page: Page, name: string, within: Page | Frame = page) {
  await expect(within.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await within.evaluate(axe.source);
  for (const [size, viewport, colorScheme, rules] of [
    ["wide", WIDE, "light", {}],
    ["wide", WIDE, "dark", { runOnly: COLOUR_RULES }],
    ["narrow", NARROW, "dark", { rules: WITHOUT_COLOURS }],
  ] as const) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const serious = await within.evaluate(async (rules) => {
      // What was announced to a screen reader lingers for some seconds, and may name a button that has gone since.
      const { violations } = await window.axe.run(
        { exclude: ["[data-live-announcer]"] },
        { resultTypes: ["violations"], iframes: false, preload: false, ...rules },
      );
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
    }, rules);
    if (process.env.SCREENSHOTS) {
      await page.screenshot({
        path: `${process.env.SCREENSHOTS}/${name}-${size}-${colorScheme}.png`,
        caret: "initial",
      });
    }
    expect.soft(serious, `${name}, ${size} and ${colorScheme}`).toEqual([]);
    expect
      .soft(await within.evaluate(() => document.documentElement.scrollWidth), name)
      .toBeLessThanOrEqual(viewport.width);
  }
  await page.setViewportSize(WIDE);
  await page.emulateMedia({ colorScheme: "light" });
}
