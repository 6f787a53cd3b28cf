// How well one fit tells its classes apart.

import type { LikelihoodFit } from "../../../wasm/likelihood/result.ts";
import type { Figure, Standards } from "../../../wasm/result.ts";
import { limitPercent, type Text } from "../../../wasm/text.ts";
import { classCell } from "../names.ts";
import type { Cell, ReportTable } from "../table.ts";

const leastOdds = 5;

const atLeast = (value: Figure, least: number): Cell => ({
  value,
  ...(value !== null && value < least && { mark: "warning" }),
});

export function adequacyTable(
  { classes, assignment, adjusted }: LikelihoodFit,
  names: Text[],
  { leastShare, leastPosterior }: Standards,
): ReportTable {
  const least = limitPercent(leastShare);
  const share = { en: "Share", zh: "占比" };
  return {
    id: "adequacy",
    title: { en: "Class sizes and adequacy", zh: "各类别的规模与分类充分性" },
    columns: [
      { label: { en: "Class", zh: "类别" } },
      { label: { en: "Subjects", zh: "个体数" }, format: "integer" },
      {
        label: adjusted ? { en: "Assigned, unweighted", zh: "实际归类（未加权）" } : { en: "Assigned", zh: "实际归类" },
        group: share,
        format: { leastShare },
        tip: { en: "Subjects for whom this class is the likeliest.", zh: "后验概率最大的类别为该类的个体所占比例。" },
      },
      {
        label: adjusted ? { en: "Estimated, weighted", zh: "模型估计（加权）" } : { en: "Estimated", zh: "模型估计" },
        group: share,
        format: { leastShare },
        tip: { en: "The mean probability of the class over all subjects.", zh: "全部个体属于该类的平均概率。" },
      },
      {
        label: { en: "Average posterior", zh: "平均后验概率" },
        format: { decimals: 3, limits: [leastPosterior] },
        tip: {
          en: "How sure the model is, on average, of those it assigns to the class (AvePP).",
          zh: "归入该类的个体属于该类的平均概率（AvePP）。",
        },
      },
      {
        label: "OCC",
        format: { decimals: 1, limits: [leastOdds] },
        tip: {
          en: "Odds of correct classification, against guessing from the shares alone. A dash means that it is infinite.",
          zh: "正确分类优势：相对于仅按占比猜测的优势比。“–”表示无穷大。",
        },
      },
    ],
    rows: classes.map(({ size, share, peakShare = share, averagePosterior, occ }, at) => ({
      cells: [
        classCell(names, at),
        size,
        size / assignment.length,
        peakShare < leastShare ? atLeast(share, leastShare) : share,
        atLeast(averagePosterior, leastPosterior),
        atLeast(occ, leastOdds),
      ],
    })),
    notes: [
      {
        en: `In an adequate model ${adjusted ? "each share" : "the two shares agree, each"} is at least ${least} unless its class stands clearly apart, the average posterior is at least ${leastPosterior}, and the odds of correct classification (OCC) exceed ${leastOdds}.`,
        zh: `分类充分的标准：${adjusted ? "两种占比均" : "两种占比相近且"}不低于 ${least}（区分明显的类别除外），平均后验概率不低于 ${leastPosterior}，正确分类优势（OCC）大于 ${leastOdds}。`,
      },
    ],
  };
}

export const classificationTable = ({ classification }: LikelihoodFit, names: Text[]): ReportTable => ({
  id: "classification",
  title: { en: "Classification table", zh: "分类概率表" },
  columns: [
    { label: { en: "Assigned to", zh: "归入的类别" } },
    ...names.map((_, at) => ({
      label: String(at + 1),
      group: { en: "Mean probability of class", zh: "属于各类别的平均概率" },
      format: { decimals: 3 },
    })),
  ],
  rows: classification.map((row, at) => ({ cells: [classCell(names, at), ...row] })),
  notes: [
    {
      en: "Values off the diagonal show which classes are mistaken for each other.",
      zh: "对角线以外的数值反映哪些类别容易相互混淆。",
    },
  ],
});
