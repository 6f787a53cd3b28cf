// A table as CSV, with numbers at full precision.
import Papa from "papaparse";
import type { Language } from "../../wasm/text.ts";
import { formatCell, wordsIn } from "./format.ts";
import { type Cell, type Column, type ReportTable, richCell } from "./table.ts";

function fieldOf(cell: Cell, column: Column, language: Language): string | number | null {
  const { value, aside } = richCell(cell);
  return aside === undefined && (value === null || typeof value === "number")
    ? value
    : formatCell(cell, column, language);
}

// A spreadsheet would run these as formulas. A negative estimate with its interval is safe.
const formula = /^(?:[=+@\t\r]|-(?![\d.e+-]+ \([\d.e+\- to～–%<]+\)$))/;

/** The byte order mark makes Excel read it as UTF-8. */
export function tableCsv({ columns, rows }: ReportTable, language: Language): string {
  const fields = columns.map(({ group = "", label }) =>
    `${wordsIn(group, language)} ${wordsIn(label, language)}`.trim(),
  );
  const data = rows.map(({ cells }) => columns.map((column, at) => fieldOf(cells[at] ?? null, column, language)));
  return `\ufeff${Papa.unparse([fields, ...data], { escapeFormulae: formula })}\r\n`;
}
