import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listen } from "./listen";

/** What the model does next: write text, call tools, or wait for something. */
export type Part = string | { tool: string; arguments: object }[] | Promise<unknown>;

/** A model behind OpenAI's streaming API. It refuses any key but `key`, if one is given. */
export async function standInModel(answer: (request) => Part[], key?: string) {
  const server = createServer(async (request, response) => {
    const asked = await json(request);
    if (key && request.headers.authorization !== `Bearer ${key}`) {
      response.writeHead(401).end('{"error": {"message": "Incorrect API key"}}');
      return;
    }
    const send = (chunk: object) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    let reason = "stop";
    for (const part of answer(asked)) {
      if (typeof part === "string") {
        send({ choices: [{ index: 0, delta: { content: part } }] });
      } else if (Array.isArray(part)) {
        reason = "tool_calls";
        const tool_calls = part.map(({ tool, arguments: given }, index) => ({
          index,
          id: `call-${asked.messages.length}-${index}`,
          type: "function",
          function: { name: tool, arguments: JSON.stringify(given) },
        }));
        send({ choices: [{ index: 0, delta: { tool_calls } }] });
      } else {
        await part;
      }
    }
    send({
      choices: [{ index: 0, delta: {}, finish_reason: reason }],
      usage: { prompt_tokens: 100, completion_tokens: 20 },
    });
    response.end("data: [DONE]\n\n");
  });
  const baseUrl = `${await listen(server)}/v1`;
  server.unref();
  const prices = { model: { input: 2, output: 10 } };
  return {
    baseUrl,
    settings: { providers: { test: { protocol: "openai", baseUrl, prices } }, defaultModel: "test/model" },
  };
}

/** A promise for a model to wait at, and the function that lets it go on. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
