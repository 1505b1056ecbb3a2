import { Image } from "lucide-react";
import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import "./text.css";

const components: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  // Fetching an image would hand its address, and whatever a model was tricked into putting there, to its host.
  img: ({ src, alt }) =>
    src ? (
      <a href={src} title={src} target="_blank" rel="noreferrer">
        <Image aria-hidden /> {alt || "Image"} ({URL.parse(src, location.href)?.host})
      </a>
    ) : (
      alt
    ),
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "Not done"} />
  ),
  table: ({ children }) => (
    <div className="table-frame" tabIndex={0}>
      <table className="table">{children}</table>
    </div>
  ),
};

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
