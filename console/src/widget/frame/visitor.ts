import type { Schemas } from "../../api/client";
import { ApiError } from "../../api/problem";
import { callWidget } from "../client";
import type { FromFrame, FromHost, Start } from "../host";

export interface Visitor {
  /** False until an anonymous visitor first writes: nothing is issued or stored for somebody who only looks. */
  isKnown: () => boolean;
  /** `path` is what follows `/conversation`. */
  call: (method: string, path: string, options?: { body?: object; signal?: AbortSignal }) => Promise<Response>;
}

/** Calls as the visitor, and renews their credential once if it no longer holds. */
export function visitorOf(key: string, start: Start, port: MessagePort): Visitor {
  let credential = start.signed || !start.secret ? undefined : Promise.resolve(start.secret);
  const tell = (message: FromFrame) => port.postMessage(message);

  function askHost(): Promise<string> {
    return new Promise((resolve, reject) => {
      port.addEventListener("message", function hear({ data }: MessageEvent<FromHost>) {
        if (data.type !== "token") return;
        port.removeEventListener("message", hear);
        if (typeof data.token === "string" && /^[\w.-]+$/.test(data.token)) resolve(data.token);
        else reject(new ApiError(401, "no_token", "The site could not tell who you are."));
      });
      tell({ type: "token" });
    });
  }

  async function issue(): Promise<string> {
    const response = await callWidget(key, "POST", "/visitors");
    const { secret } = (await response.json()) as Schemas["WidgetVisitor"];
    tell({ type: "secret", secret });
    return secret;
  }

  const attempt: Visitor["call"] = async (method, path, options) => {
    credential ??= (start.signed ? askHost() : issue()).catch((error: unknown) => {
      credential = undefined;
      throw error;
    });
    return callWidget(key, method, `/conversation${path}`, { ...options, visitor: await credential });
  };

  return {
    isKnown: () => start.signed || (start.card.takesAnonymous && credential !== undefined),
    call: (...request) =>
      attempt(...request).catch((error: unknown) => {
        if (!(error instanceof ApiError && error.code === "invalid_visitor")) throw error;
        credential = undefined;
        return attempt(...request);
      }),
  };
}
