import { Refusal } from "../errors.ts";
import { grouped, type Text } from "../text.ts";

export const dataLimits = {
  bytes: 500_000_000,
  unzippedBytes: 300_000_000,
  rows: 20_000_000,
  columns: 20_000,
  rowLength: 2_000_000,
  cells: 150_000_000,
  visits: 20_000_000,
  visitsPerSubject: 100_000,
  categories: 50,
};

/** Squares of larger numbers would overflow on their way to a variance. */
export const largestValue = 1e100;

export function beyondLimit(what: Text, limit: number, cure: Text): Refusal {
  return new Refusal("too-large", {
    en: `Trajlab takes at most ${grouped(limit)} ${what.en}, and this file has more. ${cure.en}`,
    zh: `Trajlab 最多处理 ${grouped(limit)} ${what.zh}，此文件超出了上限。${cure.zh}`,
  });
}

export const keepLess: Text = {
  en: "Save a copy with only the columns that you need, or with a sample of the subjects.",
  zh: "请另存一份，只保留需要的列或部分个体。",
};

/** Call it before reading a file into memory. */
export function checkFileSize(bytes: number): void {
  if (bytes > dataLimits.bytes) throw beyondLimit({ en: "bytes", zh: "字节" }, dataLimits.bytes, keepLess);
}
