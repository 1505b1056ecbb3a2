import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Download } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useProject } from "../../app/project";
import { CopyButton, IconButton } from "../../ui/Button";
import { download } from "../../ui/download";
import type { Work } from "../document/work";
import { fromYaml, locate, toYaml } from "../document/yaml";
import { useEditor } from "../editor";
import { changeBetween, editorSetup } from "./setup";

function withText(work: Work, text: string): Work {
  const reading = fromYaml(text);
  return "file" in reading ? { ...work, file: reading.file, yaml: { text } } : { ...work, yaml: { text, ...reading } };
}

export default function YamlView() {
  const { project } = useProject();
  const { store, draft, file, faults } = useEditor();
  const { yaml } = draft.work;
  const text = useMemo(() => yaml?.text ?? toYaml(file), [yaml, file]);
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
    if (!view || store.get().work.yaml !== yaml) return;
    const shown = view.state.doc.toString();
    if (shown !== text)
      view.dispatch({ changes: changeBetween(shown, text), annotations: Transaction.remote.of(true) });
    const places = locate(text, yaml?.problem ? [] : faults.map(({ path }) => path));
    const marks: Diagnostic[] = yaml?.problem
      ? [{ ...yaml.problem, severity: "error" }]
      : faults.map(({ message, severity }, index) => ({ message, severity, from: 0, to: 0, ...places[index] }));
    const within = (offset: number) => Math.min(offset, view.state.doc.length);
    view.dispatch(
      setDiagnostics(
        view.state,
        marks.map((mark) => ({ ...mark, from: within(mark.from), to: within(mark.to) })),
      ),
    );
  }, [view, store, text, yaml, faults]);

  return (
    <>
      <div className="builder-bar">
        <span className="grow muted small clipped">A revision keeps the values, but not comments or anchors.</span>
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
