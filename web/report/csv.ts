// A table as CSV, with numbers at full precision.
import type { Language } from "../../wasm/text.ts";
import { type OutputCell, toCsv } from "../table/write.ts";
import { wordsIn } from "./format.ts";
import { asideOf, type ReportTable, richCell } from "./table.ts";

const asideLabels = {
  1: [{ en: "in brackets", zh: "括号内" }],
  2: [
    { en: "lower", zh: "下限" },
    { en: "upper", zh: "上限" },
  ],
};

/** What follows a number in brackets gets columns of its own, so that every number stays a number. */
export function tableCsv({ columns, rows }: ReportTable, language: Language): string {
  const extras = columns.map((_, at) => rows.reduce((most, { cells }) => Math.max(most, asideOf(cells[at]).length), 0));
  const header = columns.flatMap(({ group = "", label }, at) => {
    const name = `${wordsIn(group, language)} ${wordsIn(label, language)}`.trim();
    return [name, ...(asideLabels[extras[at] as 1 | 2] ?? []).map((part) => `${name}: ${part[language]}`)];
  });
  const body = rows.map(({ cells }) =>
    columns.flatMap((_, at): OutputCell[] => {
      const { value } = richCell(cells[at] ?? null);
      const aside = asideOf(cells[at]);
      const main = value === null || typeof value === "number" ? value : wordsIn(value, language);
      return [main, ...Array.from({ length: extras[at] }, (_, place) => aside[place])];
    }),
  );
  return toCsv([header, ...body]);
}
