import type { ReactNode } from "react";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** `fills` takes the spare width and clips its text. `actions` has a header only for screen readers. */
  kind?: "number" | "fills" | "actions";
  wideOnly?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string | number;
}

function classOf({ kind, wideOnly }: Omit<Column<never>, "cell">): string {
  return `${kind === "actions" ? "number" : (kind ?? "")} ${wideOnly ? "wide-only" : ""}`;
}

export function Table<Row>({ label, columns, rows, keyOf }: Props<Row>) {
  return (
    <div className="table-frame" tabIndex={0} role="group" aria-label={label}>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.header} className={classOf(column)}>
                <span className={column.kind === "actions" ? "unseen" : undefined}>{column.header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map((column) => (
                <td key={column.header} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
