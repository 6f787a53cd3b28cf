// "Table 1".

import { sum } from "d3-array";
import type { CategoryRow, Characteristic, QuantityRow } from "../../../wasm/after/result.ts";
import { inEach, type Text } from "../../../wasm/text.ts";
import { formatNumber } from "../../numbers.ts";
import type { Cell, ReportTable, Row } from "../table.ts";
import { type Described, formatFor, pLabel, testName } from "./words.ts";

const summaryNames = {
  mean: { en: ", mean (SD)", zh: "，均数（标准差）" },
  median: { en: ", median (IQR)", zh: "，中位数（四分位数）" },
  count: { en: ", n (%)", zh: "，例数（%）" },
};

function quantityCells({ summary, all, classes }: QuantityRow): Cell[] {
  const format = formatFor((summary === "median" && (all.q3 ?? 0) - (all.q1 ?? 0)) || all.sd);
  return [all, ...classes].map(({ mean, sd, median, q1, q3 }) =>
    summary === "mean" ? { value: mean, aside: sd, format } : { value: median, aside: [q1, q3], format },
  );
}

const levelRows = ({ levels, all, classes }: CategoryRow): Row[] =>
  levels.map((level, at) => ({
    kind: "indented",
    cells: [
      level,
      ...[all, ...classes].map(
        ({ counts, n }): Cell => ({ value: counts[at], aside: n > 0 ? counts[at] / n : null, asideFormat: "percent" }),
      ),
      ...["", "", ""],
    ],
  }));

function rowsOf(row: Characteristic): Row[] {
  const { column, summary, all, classes, test } = row;
  const groups = [all, ...classes];
  const label = inEach((language) => column + summaryNames[summary][language]);
  const figures = row.summary === "count" ? groups.map(() => "") : quantityCells(row);
  const missing = [{ en: "Missing", zh: "缺失" }, ...groups.map(({ missing }) => missing), "", "", ""];
  return [
    { cells: [label, ...figures, testName(test), test?.statistic ?? "", test?.p ?? null] },
    ...(row.summary === "count" ? levelRows(row) : []),
    ...(all.missing > 0 ? [{ kind: "indented" as const, cells: missing }] : []),
  ];
}

export function characteristicsTable({ names, sizes }: Described, describe: Characteristic[]): ReportTable {
  const sized = (name: Text, size: number) => ({
    label: inEach((language) => `${name[language]} (n\u00a0=\u00a0${formatNumber(size, "integer")})`),
    format: "integer" as const,
  });
  const total = sum(sizes);
  return {
    id: "after-characteristics",
    title: { en: "Characteristics by class", zh: "各类别的基本特征" },
    columns: [
      { label: { en: "Characteristic", zh: "特征" } },
      sized({ en: "All", zh: "全部" }, total),
      ...names.map((name, at) => sized(name, sizes[at])),
      { label: { en: "Test", zh: "检验方法" } },
      { label: { en: "Statistic", zh: "统计量" }, format: { decimals: 2 } },
      { label: pLabel, format: "p" },
    ],
    rows: describe.flatMap(rowsOf),
    notes: [
      { en: "By assigned class.", zh: "按所分配的类别统计。" },
      describe.some(({ all }) => all.missing > 0)
        ? {
            en: "Each row's figures and test leave out only the subjects listed as missing there.",
            zh: "每项特征的统计量和检验仅排除该项缺失的个体。",
          }
        : { en: "No subject was left out.", zh: "没有个体被排除。" },
    ],
  };
}
