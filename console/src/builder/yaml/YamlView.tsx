import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Download } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useProject } from "../../app/project";
import { CopyButton, IconButton } from "../../ui/Button";
import { download } from "../../ui/download";
import { withText } from "../document/work";
import { locate, toYaml } from "../document/yaml";
import { useEditor } from "../editor";
import { changeBetween, editorSetup } from "./setup";

export default function YamlView() {
  const { project } = useProject();
  const { store, draft, faults } = useEditor();
  const { work } = draft;
  const text = useMemo(() => work.unreadable?.text ?? work.text ?? toYaml(work.file), [work]);
  const frame = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();

  useEffect(() => {
    const onTyping = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((transaction) => transaction.annotation(Transaction.remote))) return;
      store.edit((work) => withText(work, state.doc.toString()), "yaml");
    });
    const view = new EditorView({ parent: frame.current ?? undefined, extensions: [editorSetup(), onTyping] });
    setView(view);
    return () => view.destroy();
  }, [store]);

  useEffect(() => {
    // What was typed since this was rendered is newer than `text`.
    if (!view || store.get().work !== work) return;
    const shown = view.state.doc.toString();
    if (shown !== text)
      view.dispatch({ changes: changeBetween(shown, text), annotations: Transaction.remote.of(true) });
    const places = locate(text, work.unreadable ? [] : faults.map(({ path }) => path));
    const marks: Diagnostic[] = work.unreadable
      ? [{ ...work.unreadable, severity: "error" }]
      : faults.map(({ message, severity }, index) => ({ message, severity, from: 0, to: 0, ...places[index] }));
    const within = (offset: number) => Math.min(offset, view.state.doc.length);
    view.dispatch(
      setDiagnostics(
        view.state,
        marks.map((mark) => ({ ...mark, from: within(mark.from), to: within(mark.to) })),
      ),
    );
  }, [view, store, text, work, faults]);

  return (
    <>
      <div className="builder-bar">
        <span className="grow muted small clipped">Comments are kept in this browser only.</span>
        <CopyButton text={text} label="Copy the YAML" />
        <IconButton
          icon={Download}
          label="Download the YAML"
          onPress={() => download(`${project}.yaml`, text, "application/yaml")}
        />
      </div>
      <div className="builder-yaml" ref={frame} />
    </>
  );
}
