import { EventSourceParserStream } from "eventsource-parser/stream";
import { send } from "./client";
import { isPassing } from "./problem";

const LONGEST_PAUSE_MS = 10_000;

export interface Follower<Event> {
  signal: AbortSignal;
  onEvent: (event: Event) => void;
  /** The connection broke, and is being made again. Events without an id may be missed meanwhile. */
  onBreak?: () => void;
  isLast?: (event: Event) => boolean;
  /** A request whose answer is the stream's beginning. It is sent again if it fails, so it must be idempotent. */
  opening?: RequestInit & { url: string };
}

/**
 * Reads server-sent events until the last one or the signal, resuming after each break.
 * Rejects if the stream is refused. `url` is asked for anew for each connection, since the opening may reveal it.
 */
export async function follow<Event>(url: () => string, follower: Follower<Event>): Promise<void> {
  const { signal, opening } = follower;
  let lastId: string | undefined;
  for (let failures = 0; !signal.aborted; failures++) {
    const request =
      opening && lastId === undefined
        ? new Request(opening.url, { ...opening, signal })
        : new Request(url(), { signal });
    request.headers.set("Accept", "text/event-stream");
    if (lastId !== undefined) request.headers.set("Last-Event-ID", lastId);
    try {
      const response = await send(request);
      if (response.status === 204 || !response.body) return;
      const reader = response.body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .getReader();
      let isOver = false;
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        const event = JSON.parse(read.value.data) as Event;
        lastId = read.value.id ?? lastId;
        failures = 0;
        follower.onEvent(event);
        isOver ||= follower.isLast?.(event) ?? false;
      }
      if (isOver) return;
    } catch (error) {
      if (signal.aborted) return;
      // A stream that breaks off is a TypeError. Who waits for an opening is told after three tries.
      const isHopeless = !(isPassing(error) || error instanceof TypeError);
      if (isHopeless || (opening && lastId === undefined && failures >= 2)) throw error;
    }
    follower.onBreak?.();
    await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** failures, LONGEST_PAUSE_MS)));
  }
}
