import react from "@vitejs/plugin-react";
import { build, type Plugin, type Rolldown } from "vite";
import { defineConfig } from "vitest/config";

const gateway = process.env.ROOKERY_URL ?? "http://127.0.0.1:8080";

/** Other sites load the widget's loader as a plain script at a fixed address, so it shares no chunk with the pages. */
const widgetLoader: Plugin = {
  name: "widget-loader",
  async generateBundle() {
    const [{ output }] = (await build({
      configFile: false,
      logLevel: "warn",
      build: { write: false, lib: { entry: "src/widget/loader.ts", formats: ["iife"], name: "loader" } },
    })) as Rolldown.RolldownOutput[];
    this.emitFile({ type: "asset", fileName: "widget.js", source: output[0].code });
  },
};

export default defineConfig({
  plugins: [react(), widgetLoader],
  // The gateway puts each answer's nonce in the place of this mark.
  html: { cspNonce: "ROOKERY_NONCE" },
  build: {
    outDir: "target/classes/console",
    emptyOutDir: true,
    rolldownOptions: { input: ["index.html", "widget-frame.html", "widget-admin.html"] },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "third-party-licenses.md" },
  },
  server: {
    host: "127.0.0.1",
    fs: { allow: [".", "../examples"] },
    proxy: { "/api": gateway, "/auth": gateway, "/q/": gateway, "/widget/": gateway, "/assets": gateway },
  },
  test: { include: ["src/**/*.test.ts"] },
});
