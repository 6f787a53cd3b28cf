import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { tableCsv } from "../../report/csv.ts";
import { formatCell, formatLabel, groupsOf } from "../../report/format.ts";
import { type Cell, type Column, type ReportTable, type Row, richCell } from "../../report/table.ts";
import { language, t } from "../preferences.ts";
import { Card } from "./Card.tsx";
import { DownloadButton } from "./files.tsx";

interface TableProps {
  table: ReportTable;
  /** Of the classes, for cells that name one. */
  colours?: string[];
  /** Makes each row's first cell a button. */
  onSelect?(row: Row): void;
  isSelected?(row: Row): boolean;
}

const pageRows = 100;
const collator = new Intl.Collator(undefined, { numeric: true });
const marks = { best: { en: "best", zh: "最优" }, warning: { en: "needs attention", zh: "需注意" } };

function sorted(rows: Row[], column: number, sign: number): Row[] {
  const keyOf = ({ cells }: Row) => richCell(cells[column]).value ?? "";
  return rows.toSorted((one, other) => {
    const [a, b] = [keyOf(one), keyOf(other)];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    if (typeof a === "number" || typeof b === "number") return sign * (Number(a) - Number(b));
    return sign * collator.compare(t(a), t(b));
  });
}

function Content({ cell, column, colours }: { cell: Cell; column: Column; colours?: string[] }) {
  const { mark, tip, class: number = 0 } = richCell(cell);
  return (
    <span class={mark} data-tip={tip && t(tip)}>
      {colours?.[number - 1] && <i class="swatch" style={{ background: colours[number - 1] }} />}
      {formatCell(cell, column, language.value)}
      {(mark || tip) && <span class="unseen"> ({t(tip ?? marks[mark ?? "best"])})</span>}
    </span>
  );
}

/** A table alone, which scrolls sideways when it is too wide. */
export function DataTable({ table, colours, onSelect, isSelected }: TableProps) {
  const [sort, setSort] = useState<{ column: number; sign: number }>();
  const [shown, setShown] = useState(pageRows);
  const { columns, notes = [] } = table;
  const groups = groupsOf(table, language.value);
  const rows = sort ? sorted(table.rows, sort.column, sort.sign) : table.rows;
  const align = (at: number, cell: Cell = "") =>
    at > 0 && (columns[at].format || richCell(cell).format) ? "number" : undefined;

  function heading(column: Column, at: number) {
    const label = formatLabel(column, language.value).replace(/ (?=[↑↓])/, "\u00a0");
    const sign = sort?.column === at ? sort.sign : 0;
    const tip = column.tip && t(column.tip);
    const onClick = () => table.sortable && setSort({ column: at, sign: -sign || 1 });
    if (!label) return <td key={at} />;
    return (
      <th
        key={at}
        scope="col"
        class={align(at)}
        aria-sort={sign === 0 ? undefined : sign > 0 ? "ascending" : "descending"}
      >
        {tip || table.sortable ? (
          <button type="button" data-tip={tip} aria-description={tip} onClick={onClick}>
            {label}
          </button>
        ) : (
          label
        )}
      </th>
    );
  }

  function cellsOf(row: Row) {
    const contents = row.cells.map((cell, at) => (
      <Content key={at} cell={cell} column={columns[at]} colours={colours} />
    ));
    const first = onSelect ? (
      <button type="button" aria-pressed={isSelected?.(row)}>
        {contents[0]}
      </button>
    ) : (
      contents[0]
    );
    if (row.kind === "heading") return <th colSpan={columns.length}>{contents[0]}</th>;
    return columns.map((_, at) =>
      at === 0 && row.cells[0] !== "" ? (
        <th key={at} scope="row">
          {first}
        </th>
      ) : (
        <td key={at} class={align(at, row.cells[at])}>
          {contents[at]}
        </td>
      ),
    );
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: the keyboard must be able to scroll it */}
      <div class="scroller" tabIndex={0} role="group" aria-label={t(table.title)}>
        <table class={onSelect && "selectable"} data-table={table.id} aria-label={t(table.title)}>
          <thead>
            {groups.length > 0 && (
              <tr class="groups">
                {groups.map(({ label, span }, at) =>
                  label ? (
                    <th key={at} colSpan={span}>
                      <span>{label}</span>
                    </th>
                  ) : (
                    <td key={at} colSpan={span} />
                  ),
                )}
              </tr>
            )}
            <tr>{columns.map(heading)}</tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row, at) => (
              <tr
                key={at}
                data-kind={row.kind}
                class={isSelected?.(row) ? "selected" : undefined}
                onClick={onSelect && (() => onSelect(row))}
              >
                {cellsOf(row)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > shown && (
        <button type="button" class="more" onClick={() => setShown(shown + 5 * pageRows)}>
          {t({
            en: `Show more (${shown} of ${rows.length} rows shown)`,
            zh: `显示更多（已显示 ${shown} 行，共 ${rows.length} 行）`,
          })}
        </button>
      )}
      {notes.length > 0 && <p class="notes">{notes.map(t).join(t({ en: " ", zh: "" }))}</p>}
    </>
  );
}

export function TableDownload({ table }: { table: ReportTable }) {
  const make = () => new Blob([tableCsv(table, language.value)], { type: "text/csv" });
  return <DownloadButton kind="quiet" label="CSV" of={table.title} ending={`${table.id}.csv`} make={make} />;
}

/** A table in a card, with its title and its download. */
export function TableCard({
  actions,
  children,
  ...props
}: TableProps & { actions?: ComponentChildren; children?: ComponentChildren }) {
  return (
    <Card
      title={props.table.title}
      actions={
        <>
          {actions}
          <TableDownload table={props.table} />
        </>
      }
    >
      <DataTable {...props} />
      {children}
    </Card>
  );
}
