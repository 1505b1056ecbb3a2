// /widget.js. It draws a button, and fetches the chat only when that is first opened.
import { createFrame, fetchCard, type GetToken } from "./host";
import { createLauncher } from "./launcher";
import { overridden, type Card } from "./looks";

const STORED = "rookery.visitor.";

const script = document.currentScript as HTMLScriptElement;
const key = script.dataset.key ?? "";
const server = new URL(script.dataset.server ?? script.src, location.href).origin;

let card: Card | undefined;
let launcher: ReturnType<typeof createLauncher> | undefined;
let frame: ReturnType<typeof createFrame> | undefined;
let getToken: GetToken | undefined;
let isOpen = false;

/** The secret lies in the host's storage, since browsers often empty that of a frame. Where storage is refused, a visit lasts as long as the page. */
function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

function draw() {
  if (!card || !launcher) return;
  if (isOpen && !frame) {
    const name = STORED + card.id;
    frame = createFrame({
      server,
      key,
      card,
      getToken,
      secret: withStorage((storage) => storage.getItem(name)) ?? undefined,
      onSecret: (secret) => withStorage((storage) => storage.setItem(name, secret)),
      onClose: () => setOpen(false),
    });
    launcher.place.append(frame.element);
  }
  launcher.show(isOpen);
}

function setOpen(open: boolean) {
  isOpen = open;
  draw();
  if (open) frame?.focus();
  // A frame that could not be fetched gets another try.
  else if (!frame?.isReady()) dropFrame();
}

function dropFrame() {
  frame?.remove();
  frame = undefined;
}

function changeVisitor(source?: GetToken) {
  getToken = source;
  dropFrame();
  draw();
}

const Rookery = {
  open: () => setOpen(true),
  close: () => setOpen(false),
  toggle: () => setOpen(!isOpen),
  identify(source: GetToken) {
    if (typeof source !== "function") throw new TypeError("Rookery.identify takes a function that gives a token.");
    changeVisitor(source);
  },
  reset() {
    // A page may sign its user out and leave before the widget's id is known.
    withStorage((storage) => {
      for (const name of Object.keys(storage)) if (name.startsWith(STORED)) storage.removeItem(name);
    });
    changeVisitor();
  },
};

async function start() {
  const fetched = await fetchCard(server, key);
  const { looks, ignored } = overridden(fetched.looks, script.dataset);
  for (const name of ignored) console.warn(`Rookery: data-${name} has a value that is not allowed, and is ignored.`);
  if (!document.body) await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  card = { ...fetched, looks };
  launcher = createLauncher(looks, Rookery);
  // Another tab has begun the conversation, or has reset it.
  addEventListener("storage", (event) => event.key === STORED + fetched.id && !getToken && changeVisitor());
  draw();
}

if ("Rookery" in window) {
  console.warn("Rookery: this page has a widget already.");
} else {
  Object.assign(window, { Rookery });
  start().catch((error: unknown) =>
    console.warn(`Rookery: no widget. Check data-key, and that ${location.origin} is among its origins.`, error),
  );
}
