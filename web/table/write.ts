// Rows as CSV that a spreadsheet opens as it is: UTF-8 with a byte-order mark, and no cell that would run as a formula.
import { inSlices } from "../../wasm/study/pace.ts";

export type OutputCell = string | number | null | undefined;

/** Rows that are made one at a time, since there may be millions. */
export interface Rows {
  header: string[];
  count: number;
  row(at: number): OutputCell[];
}

const mayRun = /^(?:[=@\t\r＝＋－＠]|[+-](?![\d., ]*(?:e[+-]?\d+)?%?$))/i;

function csvCell(cell: OutputCell, delimiter: string): string {
  if (typeof cell === "number") return Number.isFinite(cell) ? String(cell) : "";
  if (!cell || !/[",;\t\r\n]|^[=@+＝＋－＠-]/.test(cell)) return cell ?? "";
  const text = mayRun.test(cell) ? `'${cell}` : cell;
  return /[";\t\r\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
}

const csvLine = (cells: readonly OutputCell[], delimiter: string) =>
  `${cells.map((cell) => csvCell(cell, delimiter)).join(delimiter)}\r\n`;

const byteOrderMark = "\uFEFF";

/** A small table, its header among the rows. */
export const toCsv = (rows: readonly (readonly OutputCell[])[]): string =>
  byteOrderMark + rows.map((row) => csvLine(row, ",")).join("");

/** A table of any size, written without freezing the page. */
export async function csvFile({ header, count, row }: Rows, delimiter = ","): Promise<Blob> {
  const parts = [new Blob([byteOrderMark, csvLine(header, delimiter)])];
  await inSlices(
    count,
    (from, to) =>
      parts.push(new Blob([Array.from({ length: to - from }, (_, at) => csvLine(row(from + at), delimiter)).join("")])),
    2 * header.length,
  );
  return new Blob(parts, { type: "text/csv;charset=utf-8" });
}
