// A file's bytes become a table.
import type { DataSpec } from "../../wasm/recipe/data.ts";
import { beyondLimit, dataLimits, keepLess } from "../../wasm/study/limits.ts";
import type { Table } from "../../wasm/study/table.ts";
import { Assembler } from "./assemble.ts";
import { decode } from "./decode.ts";
import { openDelimited } from "./delimited.ts";
import { isZip, refuseOtherFormats } from "./formats.ts";

export interface ReadOptions extends Pick<DataSpec, "sheet" | "encoding" | "headerRow"> {
  /** The file's name, for messages. */
  name?: string;
  /** Called with the part read so far, from 0 to 1. */
  onProgress?(fraction: number): void;
}

/** Refuses a file past the limit; call it before reading the file into memory. */
export function checkFileSize(bytes: number): void {
  if (bytes > dataLimits.bytes) throw beyondLimit({ en: "bytes", zh: "字节" }, dataLimits.bytes, keepLess);
}

function lineCount(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count - 1;
}

function readText(
  name: string,
  text: string,
  encoding: string | undefined,
  { headerRow, onProgress }: ReadOptions,
): Table {
  const { delimiter, lines, read } = openDelimited(name, text);
  const assembler = new Assembler(name, { format: "text", encoding, delimiter }, { rows: lineCount(lines), headerRow });
  read((rows, fraction) => {
    assembler.add(rows);
    onProgress?.(fraction);
  });
  return assembler.finish();
}

/** Reads delimited text or an .xlsx workbook. A string is the file's content, such as cells pasted from a spreadsheet. */
export async function readTable(
  input: Uint8Array | ArrayBuffer | Blob | string,
  options: ReadOptions = {},
): Promise<Table> {
  const name = options.name ?? (input instanceof File ? input.name : "data");
  checkFileSize(typeof input === "string" ? input.length : input instanceof Blob ? input.size : input.byteLength);
  if (typeof input === "string") return readText(name, input.replace(/^\uFEFF/, ""), undefined, options);

  const bytes = ArrayBuffer.isView(input)
    ? input
    : new Uint8Array(input instanceof Blob ? await input.arrayBuffer() : input);
  refuseOtherFormats(name, bytes);
  if (!isZip(bytes)) {
    const { text, encoding } = await decode(name, bytes, options.encoding);
    return readText(name, text, encoding, options);
  }
  const { readWorkbook } = await import("./workbook.ts");
  const { rows, ...sheets } = await readWorkbook(name, bytes, options.sheet);
  const assembler = new Assembler(
    name,
    { format: "xlsx", ...sheets },
    { rows: rows.length, headerRow: options.headerRow },
  );
  assembler.add(rows);
  return assembler.finish();
}
