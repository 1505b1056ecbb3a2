import styles from "./launcher.css?inline";
import { inkOn, SIZES, type Looks } from "./looks";

const SVG = "http://www.w3.org/2000/svg";
const BUBBLE = "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";
const CHEVRON = "M6 10l6 6 6-6";

/**
 * The round button, and the place for the frame. A shadow root keeps the page's styles and these apart, and a
 * constructed style sheet needs nothing from the page's Content-Security-Policy.
 */
export function createLauncher(looks: Looks, { toggle, close }: Record<"toggle" | "close", () => void>) {
  const outside = document.createElement("rookery-widget");
  const root = outside.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];

  const place = root.appendChild(document.createElement("div"));
  const [width, height] = SIZES[looks.size];
  const variables = { color: looks.color, ink: inkOn(looks.color), width: `${width}px`, height: `${height}px` };
  for (const [name, value] of Object.entries(variables)) place.style.setProperty(`--${name}`, value);
  place.style.colorScheme = looks.theme === "auto" ? "light dark" : looks.theme;
  place.className = looks.position;

  const button = place.appendChild(document.createElement("button"));
  button.setAttribute("aria-label", looks.title);
  button.addEventListener("click", toggle);
  button.addEventListener("keydown", (event) => event.key === "Escape" && close());
  const icon = button.appendChild(document.createElementNS(SVG, "svg"));
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.setAttribute("aria-hidden", "true");
  const path = icon.appendChild(document.createElementNS(SVG, "path"));

  function show(isOpen: boolean) {
    if (!isOpen && root.activeElement) button.focus();
    place.classList.toggle("open", isOpen);
    button.setAttribute("aria-expanded", String(isOpen));
    path.setAttribute("d", isOpen ? CHEVRON : BUBBLE);
  }

  document.body.append(outside);
  return { place, show };
}
