// A report's tables as a workbook, one to a sheet. Numbers keep their full precision, and only look rounded.
import { max, sum } from "d3-array";
import writeXlsxFile, { type CellObject, type Row, type Sheet } from "write-excel-file/universal";
import { Refusal } from "../../../wasm/errors.ts";
import type { Language } from "../../../wasm/text.ts";
import { textWidth } from "../../charts/svg.ts";
import { type Format, formatNumber } from "../../numbers.ts";
import { formatLabel, wordsIn } from "../format.ts";
import { asideOf, type Cell, type Column, richCell } from "../table.ts";
import { printable, type Report, type TableBlock, tablesIn } from "./model.ts";
import { glossaryOf } from "./paper.ts";

const mostRows = 1_000_000;
const longestText = 32_767;

/** Excel's pattern for the digits that the report shows. */
function patternOf(value: number, format?: Format): string {
  if (format === "integer") return "#,##0";
  if (format === "p" && value < 0.001) return value > 0 ? "0.0E+00" : "0.000";
  const [digits, exponent] = formatNumber(value, format).split("e");
  return digits.replace(/^[-<]?\d+/, "0").replace(/\d/g, "0") + (exponent ? "E+00" : "");
}

// A cell of the type String is never run as a formula.
const textCell = (text: string, style: CellObject = {}): CellObject => ({
  ...style,
  type: String,
  value: printable(text).slice(0, longestText),
});

/** What follows a value in brackets gets cells of its own, so that it stays a number. */
function cellsOf(cell: Cell, column: Column, span: number, language: Language): CellObject[] {
  const { value: given, format: own = column.format, aside, asideFormat = own, mark } = richCell(cell);
  // A time or a code that a table holds as text. With a leading zero or too many digits it is no plain number.
  const spelt =
    typeof given === "string" && given.length < 16 && String(Number(given)) === given && /^[-\d.]+$/.test(given);
  const [value, format] = spelt ? [Number(given), { decimals: given.split(".")[1]?.length ?? 0 }] : [given, own];
  const figures = aside === undefined || value === null ? [] : [aside].flat();
  const style: CellObject = { alignVertical: "top", ...(mark === "best" && { fontWeight: "bold" }) };
  const main =
    typeof value === "number"
      ? { ...style, type: Number, value, format: patternOf(value, format) }
      : textCell(value === null ? "" : wordsIn(value, language), { ...style, wrap: true });
  const beside = figures.map((figure, at): CellObject => {
    if (figure === null) return {};
    const [open, close] = [at === 0 ? "\\(" : "", at === figures.length - 1 ? "\\)" : "\\,"];
    const pattern = patternOf(figure, asideFormat);
    return { type: Number, value: figure, format: `${open}${pattern}${close};${open}-${pattern}${close}` };
  });
  return Array.from({ length: span }, (_, at) => [main, ...beside][at] ?? {});
}

function sheetOf({ label, title, table }: TableBlock, language: Language): Sheet<Blob> {
  const { columns, rows, notes = [] } = table;
  if (rows.length > mostRows)
    throw new Refusal("too-large", {
      en: `${label} has more rows than an Excel sheet holds. Save the tables as CSV.`,
      zh: `${label} 的行数超过了 Excel 工作表的上限。请将表格保存为 CSV。`,
    });
  const spans = columns.map((_, at) => 1 + (max(rows, ({ cells }) => asideOf(cells[at]).length) ?? 0));
  const rules: CellObject = { topBorderStyle: "medium", bottomBorderStyle: "thin" };
  const header = columns.flatMap((column, at) => {
    const text = `${wordsIn(column.group ?? "", language)}\n${formatLabel(column, language)}`.trim();
    const align = spans[at] > 1 ? "center" : column.format ? "right" : "left";
    const cell = textCell(text, { ...rules, fontWeight: "bold", wrap: true, align, columnSpan: spans[at] });
    return [cell, ...Array(spans[at] - 1).fill(null)];
  });
  const body = rows.map(({ kind, cells }, row): CellObject[] => {
    const made = columns.flatMap((column, at) => cellsOf(cells[at] ?? "", column, spans[at], language));
    if (kind === "heading") Object.assign(made[0], { fontWeight: "bold", wrap: false });
    if (kind === "indented") Object.assign(made[0], { align: "left", indent: 1 });
    return row === rows.length - 1 ? made.map((cell) => ({ ...cell, bottomBorderStyle: "medium" })) : made;
  });
  const sample = body.slice(0, 200).filter((_, row) => rows[row].kind !== "heading");
  const widths = Array.from({ length: sum(spans) }, (_, at) => {
    const longest = max(sample, (row) => (row[at].type === String ? textWidth(String(row[at].value), 2) : 0));
    return { width: Math.min(70, Math.max(14, longest ?? 0)) };
  });
  const foot = [...notes.map((note) => note[language]), ...glossaryOf(table, language)];
  const data: Row[] = [[textCell(`${label}  ${title}`, { fontWeight: "bold" })], header, ...body];
  return {
    sheet: label,
    data: [...data, [], ...foot.map((note) => [textCell(note)])],
    columns: widths,
    stickyRowsCount: 2,
    showGridLines: false,
  };
}

export function excelFile(report: Report): Promise<Blob> {
  const { language, title, details } = report;
  const tables = tablesIn(report);
  const contents = {
    sheet: { en: "Contents", zh: "目录" }[language],
    data: [
      [textCell(title, { fontWeight: "bold" })],
      ...details.map((line) => [textCell(line)]),
      [],
      ...tables.map(({ label, title }) => [textCell(label), textCell(title)]),
    ],
    columns: [{ width: 12 }, { width: 80 }],
    showGridLines: false,
  };
  return writeXlsxFile([contents, ...tables.map((table) => sheetOf(table, language))]).toBlob();
}
