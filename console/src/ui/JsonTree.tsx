import { Download } from "lucide-react";
import { useState } from "react";
import { Button, CopyButton, IconButton } from "./Button";
import { download } from "./download";
import { asText, plural } from "./format";
import "./text.css";

const ENTRIES_AT_ONCE = 100;
const OPEN_LEVELS = 3;

/** Any JSON value: text as it is, and the rest as a tree. With `fileName` it can be downloaded. */
export function JsonTree({ value, fileName }: { value: unknown; fileName?: string }) {
  return (
    <div className="json">
      <div className="grow">
        {typeof value === "string" ? <span className="prose">{value}</span> : <Entries value={value} level={0} />}
      </div>
      <CopyButton text={asText(value)} />
      {fileName && (
        <IconButton
          icon={Download}
          label="Download JSON"
          onPress={() => download(fileName, JSON.stringify(value, null, 2), "application/json")}
        />
      )}
    </div>
  );
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

function Entries({ value, level }: { value: unknown; level: number }) {
  const [limit, setLimit] = useState(ENTRIES_AT_ONCE);
  const entries = entriesOf(value);
  if (entries.length === 0) {
    return (
      <span className={`prose json-${typeof value}`}>{typeof value === "string" ? `"${value}"` : asText(value)}</span>
    );
  }
  return (
    <>
      {entries.slice(0, limit).map(([name, child]) => (
        <Entry key={name} name={name} value={child} level={level + 1} />
      ))}
      {entries.length > limit && (
        <Button variant="quiet" onPress={() => setLimit(limit * 4)}>
          {entries.length - limit} more
        </Button>
      )}
    </>
  );
}

function Entry({ name, value, level }: { name: string; value: unknown; level: number }) {
  const size = entriesOf(value).length;
  const [isOpen, setOpen] = useState(level < OPEN_LEVELS && size <= 20);
  if (size === 0) {
    return (
      <div>
        <span className="muted">{name}: </span>
        <Entries value={value} level={level} />
      </div>
    );
  }
  return (
    <details
      open={isOpen}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary className="muted">
        {name} {!isOpen && `(${plural(size, Array.isArray(value) ? "item" : "field")})`}
      </summary>
      {isOpen && <Entries value={value} level={level} />}
    </details>
  );
}
