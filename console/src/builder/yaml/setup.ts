import { defaultKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.comment, tags.punctuation], color: "var(--muted)" },
]);

const popup = { color: "var(--text)", background: "var(--raised)", borderColor: "var(--line-strong)" };

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--text)" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--surface)", border: "none", paddingLeft: "6px" },
  ".cm-tooltip, .cm-panels, .cm-button, .cm-textfield": popup,
  ".cm-searchMatch": { background: "var(--warning-soft)" },
});

/** Left to replace coloured text itself, Chromium writes a `style` attribute, which the page's policy forbids. */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** It has no history of its own, since undo is the document's. Tab is left to move the focus. */
export function editorSetup(): Extension {
  return [
    EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? ""),
    EditorView.contentAttributes.of({ "aria-label": "The project file as YAML", tabindex: "0" }),
    EditorView.lineWrapping,
    lineNumbers(),
    lintGutter(),
    yaml(),
    syntaxHighlighting(colours),
    theme,
    typingOverSelection,
    keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
  ];
}

/** The smallest single change that makes one text the other, so that the cursor and the scrolling stay. */
export function changeBetween(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
