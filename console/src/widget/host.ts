// The side of the page that holds the frame: the loader, and the console's preview.
import type { Card } from "./looks";

/** The host's first message. It brings the port that all others use, which no other window can listen on. */
export interface Start {
  card: Card;
  closable: boolean;
  /** Whether the visitor is the host site's, whose token the frame must ask for. */
  signed: boolean;
  /** An anonymous visitor's, from an earlier visit. */
  secret?: string;
}

export type FromFrame = { type: "ready" } | { type: "close" } | { type: "secret"; secret: string } | { type: "token" };

/** A token that is left out could not be had. */
export type FromHost = { type: "focus" } | { type: "token"; token?: string };

export type GetToken = () => string | Promise<string>;

export interface Host {
  server: string;
  key: string;
  card: Card;
  secret?: string;
  getToken?: GetToken;
  onSecret?: (secret: string) => void;
  onClose?: () => void;
}

export async function fetchCard(server: string, key: string): Promise<Card> {
  const response = await fetch(`${server}/api/v1/widget?key=${encodeURIComponent(key)}`, { credentials: "omit" });
  if (!response.ok) throw new Error(`The widget is not available: Rookery answered with status ${response.status}.`);
  return (await response.json()) as Card;
}

/** A frame is one visitor's for as long as it lives, so nothing of theirs can stay behind for the next. */
export function createFrame(host: Host) {
  const element = document.createElement("iframe");
  element.title = host.card.looks.title;
  element.src = `${host.server}/widget/frame?key=${encodeURIComponent(host.key)}`;
  let port: MessagePort | undefined;
  let secret = host.secret;
  let wantsFocus = false;
  const tell = (message: FromHost) => port?.postMessage(message);

  async function hear({ data }: MessageEvent<FromFrame>) {
    if (data.type === "ready") element.classList.add("ready");
    if (data.type === "close") host.onClose?.();
    if (data.type === "secret") {
      secret = data.secret;
      host.onSecret?.(secret);
    }
    if (data.type === "token") {
      try {
        tell({ type: "token", token: await host.getToken?.() });
      } catch (error) {
        tell({ type: "token" });
        reportError(error);
      }
    }
  }

  function focus() {
    wantsFocus = true;
    element.focus();
    tell({ type: "focus" });
  }

  element.addEventListener("load", () => {
    const channel = new MessageChannel();
    port = channel.port1;
    port.onmessage = hear;
    const start: Start = { card: host.card, closable: !!host.onClose, signed: !!host.getToken, secret };
    element.contentWindow?.postMessage(start, host.server, [channel.port2]);
    if (wantsFocus) focus();
  });

  function remove() {
    if (port) port.onmessage = null;
    element.remove();
  }

  return { element, focus, remove, isReady: () => element.classList.contains("ready") };
}
