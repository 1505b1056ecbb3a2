import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

const gateway = process.env.ROOKERY_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  plugins: [react()],
  // The gateway puts each answer's nonce in the place of this mark.
  html: { cspNonce: "ROOKERY_NONCE" },
  build: {
    outDir: "target/classes/console",
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "third-party-licenses.md" },
  },
  server: {
    host: "127.0.0.1",
    fs: { allow: [".", "../examples"] },
    proxy: { "/api": gateway, "/auth": gateway, "/q/": gateway },
  },
  test: { include: ["src/**/*.test.ts"] },
});
