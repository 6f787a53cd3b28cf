// Finds the header among a file's first rows, below any title.
import { looksLikeDate } from "../../wasm/study/dates.ts";
import { missingTest } from "../../wasm/study/missing.ts";
import { looksLikeNumber } from "../../wasm/study/numbers.ts";

export interface Header {
  /** Its index among the rows; -1 if the data begins at once. */
  row: number;
  names: string[];
  /** The index of the first row of data, below any row of units or labels. */
  dataFrom: number;
}

export const isBlank = (row: string[]): boolean => row.every((cell) => cell === "");

export const isComment = (row: string[]): boolean =>
  /^(?:#(?:\s|#|$)|\/\/)/.test(row[0]) || row.every((cell) => /^(?:[-=_+:]{3,})?$/.test(cell));

const isValue = (cell: string) => looksLikeNumber(cell) || looksLikeDate(cell);
const filled = (row: string[]) => row.filter((cell) => cell !== "").length;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;

/** Times as a header, such as 0, 1, 2, 3, rise in equal steps; a row of data does not. */
function risesEvenly(row: string[]): boolean {
  const times = row.filter((cell) => cell !== "").map(Number);
  return (
    times.length > 3 &&
    times.every((time, at) => at === 0 || (times[1] > times[0] && time - times[at - 1] === times[1] - times[0]))
  );
}

function guessRow(rows: string[][], valueColumns: number[]): number {
  const lines = [...rows.keys()].filter((at) => !isComment(rows[at])).slice(0, 60);
  const usual = median(rows.filter((row) => !isBlank(row)).map(filled));
  // A header names every column of values, save perhaps that of row numbers.
  const covering = lines.filter(
    (at) =>
      filled(rows[at]) >= Math.min(2, usual) &&
      valueColumns.filter((column) => !rows[at][column]).length <= Math.min(1, valueColumns.length - 1),
  );
  const holdsData = (at: number) => valueColumns.every((column) => !rows[at][column] || isValue(rows[at][column]));
  const wordy = covering.filter((at) => !valueColumns.some((column) => isValue(rows[at][column] ?? "")));
  const full = covering.filter((at) => filled(rows[at]) >= usual);
  const firstData = full.find(holdsData) ?? rows.length;
  const above = wordy.filter((at) => at < firstData);
  if (valueColumns.length === 0 || above.length === 0) {
    const first =
      (valueColumns.length === 0
        ? full[0]
        : covering.find((at) => filled(rows[at]) >= usual - 1 && !/[:：]$/.test(rows[at][0]))) ?? lines[0];
    const cells = rows[first].filter((cell) => cell !== "" && !missingTest({}).text(cell));
    return cells.every(looksLikeNumber) && rows[first][0] !== "" && !risesEvenly(rows[first]) ? -1 : first;
  }
  // Of several rows of words, a title is the less full, or stands apart, or has a colon.
  const rank = (at: number) =>
    filled(rows[at]) -
    (rows[at].some((cell) => /[:：]|^#/.test(cell)) ? 0.5 : 0) -
    (above.some((later) => later > at && isBlank(rows[later - 1])) ? 0.5 : 0);
  return above.reduce((best, at) => (rank(at) > rank(best) ? at : best));
}

/** R's write.table leaves the column of row names out of the header. */
function lacksRowNames(names: string[], body: string[][]): boolean {
  return (
    body.length > 1 &&
    body.every((row) => row.length === names.length + 1) &&
    body.some((row) => row[names.length] !== "") &&
    new Set(body.map((row) => row[0])).size === body.length
  );
}

/** `given` counts from 1, and 0 says that there is no header. The rows are not all blank. */
export function findHeader(rows: string[][], given?: number): Header {
  const lines = rows.filter((row) => !isBlank(row));
  const later = lines.slice(Math.floor(lines.length / 2)).slice(0, 30);
  const width = Math.min(60, Math.max(...later.map((row) => row.length)));
  const valueColumns = [...Array(width).keys()].filter(
    (column) => later.filter((row) => isValue(row[column] ?? "")).length * 2 > later.length,
  );

  const row = given === undefined ? guessRow(rows, valueColumns) : given - 1;
  if (row < 0) return { row, names: Array(Math.max(...lines.map((line) => line.length))).fill(""), dataFrom: 0 };
  const names = (rows[row] ?? []).map((name) => name.replaceAll(/\s+/g, " "));
  if (
    lacksRowNames(
      names,
      rows.slice(row + 1).filter((line) => !isBlank(line)),
    )
  )
    names.unshift("");

  const missing = missingTest({});
  const isLabels = (line: string[]) =>
    !line.some(isValue) && valueColumns.some((column) => !missing.text(line[column] ?? ""));
  let dataFrom = row + 1;
  while (dataFrom < Math.min(rows.length, row + 3) && isLabels(rows[dataFrom])) dataFrom++;
  return { row, names, dataFrom };
}
