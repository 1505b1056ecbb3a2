import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "browser",
  outputDir: "target/browser",
  globalSetup: "./browser/support/instance.ts",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 40_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 40_000,
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      // Without a graphics card, emulating one costs more than painting without.
      args: ["--disable-gpu", "--disable-software-rasterizer"],
      executablePath: execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim(),
    },
  },
});
