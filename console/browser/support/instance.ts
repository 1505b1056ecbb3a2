// Starts the instance that all browser tests share, as a user would, unless ROOKERY_DATA names a running one.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen } from "./listen";

const script = new URL("../../../rookery", import.meta.url).pathname;

// Providers' keys in the tester's environment must not reach the instance.
const env = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  JAVA_HOME: process.env.JAVA_HOME,
  // It lives too briefly to repay the optimising compiler.
  ROOKERY_JAVA_OPTIONS: "-XX:TieredStopAtLevel=1",
};

function rookery(...words: string[]): string {
  return execFileSync(script, [...words, "--data", process.env.ROOKERY_DATA], { encoding: "utf8", env });
}

async function start() {
  const folder = mkdtempSync(join(tmpdir(), "rookery-browser-"));
  chmodSync(folder, 0o755);
  process.env.ROOKERY_DATA = join(folder, "data");
  const placeholder = createServer();
  const { port } = new URL(await listen(placeholder));
  await new Promise((resolve) => placeholder.close(resolve));
  rookery("up", "--detach", "--no-build", "--env-file", "/dev/null", "--port", port);
  return () => {
    rookery("down");
    rmSync(folder, { recursive: true });
  };
}

export default async function setUp() {
  const stop = process.env.ROOKERY_DATA ? undefined : await start();
  process.env.ROOKERY_URL ??= JSON.parse(rookery("status", "--json")).url;
  return stop;
}
