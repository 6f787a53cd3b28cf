// A file's bytes become a table.
import { checkFileSize } from "../../wasm/study/limits.ts";
import type { Table } from "../../wasm/study/table.ts";
import { Assembler } from "./assemble.ts";
import { decode } from "./decode.ts";
import { isZip, refuseOtherFormats } from "./formats.ts";
import { type ReadOptions, readText } from "./text.ts";

export type { ReadOptions };

/** Reads delimited text or an .xlsx workbook. A string is the file's content, such as cells pasted from a spreadsheet. */
export async function readTable(
  input: Uint8Array | ArrayBuffer | Blob | string,
  options: ReadOptions = {},
): Promise<Table> {
  const name = options.name ?? (input instanceof File ? input.name : "data");
  checkFileSize(typeof input === "string" ? input.length : input instanceof Blob ? input.size : input.byteLength);
  if (typeof input === "string") return readText(input, { ...options, encoding: undefined });

  const bytes = ArrayBuffer.isView(input)
    ? input
    : new Uint8Array(input instanceof Blob ? await input.arrayBuffer() : input);
  refuseOtherFormats(name, bytes);
  if (!isZip(bytes)) {
    const { text, encoding } = await decode(name, bytes, options.encoding);
    return readText(text, { ...options, name, encoding });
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
