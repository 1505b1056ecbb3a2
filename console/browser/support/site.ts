import { createHmac } from "node:crypto";
import { createServer } from "node:http";
import type { Page } from "@playwright/test";
import { listen } from "./listen";
import { expect } from "./test";

/** A site of another origin, whose policy allows nothing but Rookery. Gives its origin. */
export async function startSite(rookery: string | undefined, embedCode: () => string): Promise<string> {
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

/** What the site's server would sign. */
export function tokenOf(claims: object, secret: string, seconds = 600): string {
  const parts = [{ alg: "HS256" }, { ...claims, exp: Math.floor(Date.now() / 1000) + seconds }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

/** The widget's chat in a page, and all that the page and its frames have written to the browser's console since. */
export function chatIn(page: Page) {
  const frame = page.frameLocator("iframe");
  const input = frame.getByRole("textbox", { name: "Message" });
  const button = (name: string) => frame.getByRole("button", { name, exact: true });
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  return {
    frame,
    input,
    button,
    complaints,
    log: frame.getByRole("log"),
    async say(text: string) {
      await input.fill(text);
      await expect(button("Send")).toBeEnabled();
      await input.press("Enter");
    },
  };
}
