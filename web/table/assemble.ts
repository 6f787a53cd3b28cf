// Rows of cells become a table: the header is found, and blank lines, notes and totals are passed over.
import { Refusal } from "../../wasm/errors.ts";
import { ColumnBuilder, withRoom } from "../../wasm/study/columns.ts";
import type { Source, Table } from "../../wasm/study/table.ts";
import { isBlank, isComment, isMissing } from "./cells.ts";
import { findHeader, type Header } from "./header.ts";
import { fillIdsDown } from "./ids-once.ts";
import { type Merge, mergeFiller } from "./merges.ts";
import { checkSize, noData } from "./refusals.ts";
import { type HeldRow, Summaries } from "./summaries.ts";

const sampledRows = 200;

const isDigit = (char?: string) => char !== undefined && char >= "0" && char <= "9";

/** A line such as "Source: the registry" or "(250 rows)", as opposed to a subject with nothing but an id. */
function isNote(row: string[], afterBlank: boolean): boolean {
  if (/^(?:notes?|source|注|备注|数据来源|说明)\s*[:：]/i.test(row[0])) return true;
  return (
    row.every((cell, at) => at === 0 || cell === "") && (row.length === 1 || (afterBlank && /[\s:：]/.test(row[0])))
  );
}

export interface Expected {
  /** About how many rows will come, so that a file past the limits is refused before they do. */
  rows: number;
  /** From 1; 0 for none. */
  headerRow?: number;
  merges?: Merge[];
}

export class Assembler {
  readonly #name: string;
  readonly #source: Omit<Source, "headerRow" | "skippedRows">;
  readonly #expected: Expected;
  #sample: string[][] = [];
  #header: Header | undefined;
  #builders: ColumnBuilder[] = [];
  #fileRows = new Int32Array(16);
  #rowCount = 0;
  #linesSeen = 0;
  #lastBlank = -1;
  #skipped: number[] = [];
  /** Notes and summaries, which may be data after all. */
  #held: HeldRow[] = [];
  #summaries = new Summaries([]);
  #fillMerged: ReturnType<typeof mergeFiller> | undefined;

  constructor(name: string, source: Omit<Source, "headerRow" | "skippedRows">, expected: Expected) {
    this.#name = name;
    this.#source = source;
    this.#expected = expected;
  }

  add(rows: string[][]): void {
    for (const row of rows) {
      if (this.#header) this.#addLine(row, this.#header);
      else if (this.#sample.push(row) >= sampledRows + (this.#expected.headerRow ?? 0) && !isComment(row))
        this.#begin();
    }
  }

  finish(): Table {
    const header = this.#header ?? this.#begin();
    this.#settleHeld(true);
    const rowCount = this.#rowCount;
    if (rowCount === 0) throw noData(this.#name);
    const columns = this.#builders.flatMap((builder, at) =>
      builder.isEmpty && !header.names[at] ? [] : builder.finish(header.names[at] || `column ${at + 1}`, rowCount),
    );
    if (columns.length > 1) fillIdsDown(columns);
    const source = {
      ...this.#source,
      headerRow: header.row + 1,
      skippedRows: this.#skipped.sort((a, b) => a - b),
      ...(header.inDoubt && { headerInDoubt: true }),
    };
    return { name: this.#name, rowCount, columns, fileRows: this.#fileRows.slice(0, rowCount), source };
  }

  #begin(): Header {
    const sample = this.#sample.splice(0);
    if (sample.every(isComment)) throw noData(this.#name);
    for (const row of sample) checkSize(0, row.length);
    const { headerRow, merges } = this.#expected;
    const header = findHeader(sample, headerRow, merges);
    checkSize(this.#expected.rows, header.names.length);
    this.#header = header;
    this.#summaries = new Summaries(sample.slice(header.dataFrom).filter((row) => !isComment(row)));
    this.#fillMerged = merges && mergeFiller(merges.filter(({ top }) => top >= header.dataFrom));
    const rows = Math.max(this.#expected.rows + 2, 0);
    this.#builders = header.names.map(() => new ColumnBuilder(rows));
    this.#fileRows = new Int32Array(rows);
    for (const row of sample) this.#addLine(row, header);
    return header;
  }

  #addLine(row: string[], { names, row: headerRow, bottom = headerRow, dataFrom }: Header): void {
    const line = ++this.#linesSeen;
    this.#fillMerged?.(row, line - 1);
    // Nearly every line of a large file passes this test, and needs no other.
    const plain =
      line > dataFrom &&
      row.length === names.length &&
      isDigit(row[0][0]) &&
      isDigit(row[0][row[0].length - 1]) &&
      isDigit(row[1]?.[0]) &&
      row[row.length - 1] !== "";
    if (!plain) {
      if (row.every(isMissing)) this.#lastBlank = line;
      if (this.#lastBlank === line || (line > headerRow && line <= bottom + 1)) return;
      if (line <= dataFrom || isComment(row) || names.every((name, at) => name === row[at]))
        return void this.#skipped.push(line);
      const afterBlank = this.#lastBlank >= (this.#fileRows[this.#rowCount - 1] ?? line);
      const label = this.#summaries.labelOf(row);
      if (names.length > 1 && (label !== undefined || isNote(row, afterBlank)))
        return void this.#held.push({ row, line, label });
    }
    if (this.#held.length > 0) this.#settleHeld(false);
    this.#store(row, line);
  }

  #settleHeld(atEnd: boolean): void {
    const run = this.#held.splice(0);
    const data = this.#summaries.dataAmong(run, atEnd);
    for (const held of run)
      if (data.has(held)) this.#store(held.row, held.line);
      else this.#skipped.push(held.line);
  }

  #store(row: string[], line: number): void {
    const builders = this.#builders;
    if (row.length !== builders.length) this.#checkLength(row, line);
    for (let at = Math.min(row.length, builders.length) - 1; at >= 0; at--) builders[at].set(this.#rowCount, row[at]);
    if (this.#rowCount >= this.#fileRows.length) this.#fileRows = withRoom(this.#fileRows, this.#rowCount + 1);
    this.#fileRows[this.#rowCount++] = line;
  }

  #checkLength(row: string[], line: number): void {
    const { delimiter } = this.#source;
    const [name, width] = [this.#name, this.#builders.length];
    if (row.length < width && delimiter === " ")
      throw new Refusal("uneven-row", {
        en: `Row ${line} of ${name} has ${row.length} values under ${width} column names, and spaces cannot show which is missing. Write NA for a missing value, or save the file as CSV.`,
        zh: `${name} 第 ${line} 行有 ${row.length} 个值，而列名有 ${width} 个；用空格分隔时无法判断缺的是哪一个。请把缺失值写成 NA，或另存为 CSV。`,
      });
    if (!isBlank(row.slice(width)))
      throw new Refusal("uneven-row", {
        en: `Row ${line} of ${name} has ${row.length} values under ${width} column names. Name every column, and put quotation marks around a value that contains ${JSON.stringify(delimiter)}.`,
        zh: `${name} 第 ${line} 行有 ${row.length} 个值，而列名只有 ${width} 个。请为每列命名，并给含有 ${JSON.stringify(delimiter)} 的值加上引号。`,
      });
  }
}
