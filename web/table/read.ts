// A file's bytes become a table.
import { Refusal } from "../../wasm/errors.ts";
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
  if (!(typeof input === "string" || input instanceof Blob || typeof input?.byteLength === "number"))
    throw new Refusal("not-a-file", {
      en: "readTable takes a file's content: bytes, a Blob or text.",
      zh: "readTable 需要文件的内容：字节、Blob 或文本。",
    });
  const name = options.name ?? (input instanceof File ? input.name : "data");
  checkFileSize(typeof input === "string" ? input.length : input instanceof Blob ? input.size : input.byteLength);
  if (typeof input === "string") return readText(input, { ...options, encoding: undefined });

  const bytes = ArrayBuffer.isView(input)
    ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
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
