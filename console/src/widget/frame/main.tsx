import { createRoot } from "react-dom/client";
import "../../ui/base.css";
import "../../ui/controls.css";
import "./frame.css";
import type { FromFrame, Start } from "../host";
import { inkOn } from "../looks";
import { Chat } from "./chat";
import { ChatWindow } from "./ChatWindow";
import { visitorOf } from "./visitor";

const root = createRoot(document.getElementById("root") as HTMLElement);

function begin(start: Start, port: MessagePort) {
  const { looks } = start.card;
  const { dataset, style } = document.documentElement;
  dataset.theme = looks.theme;
  style.setProperty("--brand", looks.color);
  style.setProperty("--on-brand", inkOn(looks.color));
  document.title = looks.title;

  const chat = new Chat(visitorOf(new URLSearchParams(location.search).get("key") ?? "", start, port));
  const close = () => port.postMessage({ type: "close" } satisfies FromFrame);
  port.postMessage({ type: "ready" } satisfies FromFrame);
  void chat.load();
  root.render(<ChatWindow start={start} port={port} chat={chat} onClose={start.closable ? close : undefined} />);
}

// The browser has checked the parent's origin against the widget's, by frame-ancestors.
addEventListener("message", function hear({ source, data, ports: [port] }: MessageEvent<Start>) {
  if (source !== parent || !port) return;
  removeEventListener("message", hear);
  begin(data, port);
});

if (parent === window) root.render(<main className="state">This page works only inside the widget.</main>);
