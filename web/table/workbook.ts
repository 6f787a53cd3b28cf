// An .xlsx file's sheets as rows of cells.

import { sum } from "d3-array";
import { unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { Refusal } from "../../wasm/errors.ts";
import { type Cell, textOf } from "../../wasm/study/columns.ts";
import { beyondLimit, dataLimits } from "../../wasm/study/limits.ts";
import { looksLikeNumber } from "../../wasm/study/numbers.ts";
import { folded } from "../../wasm/study/table.ts";
import { listOf } from "../../wasm/text.ts";
import { notAWorkbook } from "./formats.ts";

const isPart = ({ name }: { name: string }) => /\.(?:xml|rels)$/.test(name);

/** Excel stores 0.3 as 0.29999999999999999. Whole numbers keep all of theirs. */
const asShown = (stored: string) => (/^-?\d+$/.test(stored) ? stored : String(Number(stored)));

function unpacked(name: string, bytes: Uint8Array): Uint8Array {
  let [size, isWorkbook] = [0, false];
  unzipSync(bytes, {
    filter(part) {
      size += isPart(part) ? part.originalSize : 0;
      isWorkbook ||= part.name === "xl/workbook.xml";
      return false;
    },
  });
  if (!isWorkbook) throw notAWorkbook(name);
  if (size > dataLimits.unzippedBytes)
    throw beyondLimit({ en: "bytes of unzipped workbook", zh: "字节（工作簿解压后）" }, dataLimits.unzippedBytes, {
      en: "Save the sheet that you need as CSV.",
      zh: "请把需要的工作表另存为 CSV。",
    });
  // The library would inflate large parts in workers of its own, which a bundle cannot start in Node.
  return zipSync(unzipSync(bytes, { filter: isPart }), { level: 0 });
}

async function readSheets(name: string, bytes: Uint8Array) {
  try {
    return await readXlsxFile(unpacked(name, bytes), { parseNumber: asShown });
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    const text = {
      en: `${name} is damaged or incomplete. Open it in your spreadsheet program, and save it again as .xlsx or CSV.`,
      zh: `${name} 已损坏或不完整。请在表格软件中打开，并重新保存为 .xlsx 或 CSV 文件。`,
    };
    throw new Refusal("damaged-workbook", text, { cause });
  }
}

export interface Workbook {
  sheet: string;
  sheets: string[];
  /** Other sheets that hold a good share of the numbers, if none was asked for. */
  rivalSheets: string[];
  rows: string[][];
}

/** The sheet asked for, by name or from 1; otherwise the first that holds data rather than notes. */
export async function readWorkbook(name: string, bytes: Uint8Array, wanted?: string | number): Promise<Workbook> {
  const all = await readSheets(name, bytes);
  const sheets = all.map(({ sheet }) => sheet);
  const counts = all.map(({ data }) =>
    sum(data, (row) => row.filter((cell) => typeof cell === "string" && looksLikeNumber(cell)).length),
  );
  const withData = sheets.filter((_, at) => counts[at] * 5 >= Math.max(...counts));
  const byName = sheets.findIndex((sheet) => folded(sheet) === folded(String(wanted ?? withData[0])));
  const chosen = all[typeof wanted === "number" || byName < 0 ? Number(wanted) - 1 : byName];
  if (!chosen) {
    const names = listOf(sheets.map((sheet) => `"${sheet}"`));
    throw new Refusal("unknown-sheet", {
      en: `${name} has no sheet "${wanted}". Use one of its sheets: ${names.en}.`,
      zh: `${name} 中没有工作表“${wanted}”。请从现有的工作表中选择：${names.zh}。`,
    });
  }
  const rows = chosen.data.map((row) => row.map((cell) => textOf(cell as Cell)));
  return { sheet: chosen.sheet, sheets, rivalSheets: wanted === undefined ? withData.slice(1) : [], rows };
}
