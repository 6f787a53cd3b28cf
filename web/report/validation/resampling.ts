// Stability and cross-validation.

import { type DataSpec, hasDesign } from "../../../wasm/recipe/data.ts";
import type { Text } from "../../../wasm/text.ts";
import type { CrossValidation, Stability, StabilityVerdict } from "../../../wasm/validation/result.ts";
import { stabilityThresholds } from "../../../wasm/validation/words.ts";
import { criteriaChart } from "../../charts/criteria.ts";
import { stabilityChart } from "../../charts/validation/stability.ts";
import { resampled } from "../design/words.ts";
import type { Chosen, FigureSpec } from "../presenter.ts";
import type { ReportTable } from "../table.ts";
import { classCells, classColumn, threeDecimals, withK } from "./words.ts";

const verdicts: Record<StabilityVerdict, Text> = {
  highlyStable: { en: "Highly stable", zh: "高度稳定" },
  stable: { en: "Stable", zh: "稳定" },
  doubtful: { en: "Doubtful", zh: "存疑" },
  unstable: { en: "Unstable", zh: "不稳定" },
  dissolved: { en: "Dissolves", zh: "解体" },
};

const judged = { ...threeDecimals, limits: Object.values(stabilityThresholds) };

export function stabilityTable(chosen: Chosen, stability: Stability): ReportTable {
  const { k, classes, adjustedRand, samples, verdict, notices } = stability;
  const [labels, units] = [classCells(chosen, k), resampled(chosen.result.recipe.data.cluster)];
  const group = { en: "Share of samples", zh: "样本比例" };
  return {
    id: "validation-stability",
    title: withK(k, { en: "Stability of the classes", zh: "类别的稳定性" }),
    columns: [
      classColumn,
      {
        label: { en: "Mean Jaccard (5th to 95th percentile)", zh: "Jaccard 均值（第 5～95 百分位数）" },
        format: threeDecimals,
      },
      { label: { en: "Recovered", zh: "重现" }, group, format: "percent" },
      { label: { en: "Dissolved", zh: "解体" }, group, format: "percent" },
      { label: { en: "Verdict", zh: "判断" } },
    ],
    rows: [
      ...classes.map(({ jaccard: { mean, p5, p95 }, recovered, dissolved, verdict }, at) => ({
        cells: [
          labels[at],
          { value: mean, format: judged, aside: [p5, p95] as [typeof p5, typeof p95], asideFormat: threeDecimals },
          recovered,
          dissolved,
          verdict && {
            value: verdicts[verdict],
            mark: /^(highlyS|s)table$/.test(verdict) ? undefined : ("warning" as const),
          },
        ],
      })),
      {
        cells: [
          { en: "Adjusted Rand index", zh: "调整兰德指数" },
          { value: adjustedRand.mean, aside: [adjustedRand.p5, adjustedRand.p95] },
          "",
          "",
          "",
        ],
      },
    ],
    notes: [
      verdict,
      {
        en: `From ${samples} bootstrap samples of the ${units.en}. A class's Jaccard similarity is the overlap of its members with the most similar class of a refit: recovered above 0.75, dissolved at 0.5 or less. A mean of 0.85 is highly stable, 0.75 stable, 0.6 doubtful and 0.5 unstable. Stable classes can still be slices of one continuum.`,
        zh: `基于 ${samples} 个对${units.zh}的 Bootstrap 样本。某类别的 Jaccard 相似系数是其成员与重新拟合所得最相似类别的重叠程度：高于 0.75 为重现，不高于 0.5 为解体。均值达到 0.85 为高度稳定，0.75 为稳定，0.6 为存疑，0.5 为不稳定。稳定的类别仍可能只是对连续分布的切分。`,
      },
      ...notices,
    ],
  };
}

export const stabilityFigure = (stability: Stability): FigureSpec => ({
  id: "validation-stability-chart",
  k: stability.k,
  title: withK(stability.k, { en: "How well each class comes back", zh: "各类别的重现程度" }),
  explanation: {
    en: "The point is the mean Jaccard similarity over the bootstrap samples; the bars hold half and nine tenths of them. Right of 0.75 a class is stable; left of 0.5 it dissolves.",
    zh: "点为各 Bootstrap 样本中 Jaccard 相似系数的均值，粗条和细条分别包含其中的 50% 和 90%。位于 0.75 右侧为稳定，位于 0.5 左侧为解体。",
  },
  from: [stability],
  draw: (options) =>
    stabilityChart(
      stability.classes.map(({ jaccard }) => jaccard),
      [0.5, 0.75],
      options,
    ),
});

const measures = {
  logLik: { en: "Held-out log-likelihood", zh: "留出样本对数似然" },
  distance: { en: "Held-out squared distance", zh: "留出样本距离平方" },
};

export function crossValidationTable(found: CrossValidation, data: DataSpec): ReportTable {
  const { folds, measure, fits, best, simplest, verdict, notices } = found;
  const column = { group: measures[measure], better: measure === "logLik" ? "higher" : "lower" } as const;
  return {
    id: "validation-held-out",
    title: { en: `${folds}-fold cross-validation`, zh: `${folds} 折交叉验证` },
    columns: [
      { label: { en: "Classes", zh: "类别数" }, format: "integer" },
      { label: { en: "Total", zh: "合计" }, format: { decimals: 1 }, ...column },
      { label: { en: "Per subject (SE)", zh: "每个个体（标准误）" }, format: { significant: 5 }, ...column },
      { label: { en: "Behind the best (SE)", zh: "与最优者之差（标准误）" }, format: { significant: 3 } },
    ],
    rows: fits.map(({ k, total, mean, se, behind, behindSe }) => ({
      ...(k === simplest && fits.length > 1 && { kind: "recommended" as const }),
      cells: [
        k,
        total,
        { value: mean, aside: se, asideFormat: { significant: 3 }, mark: k === best ? "best" : undefined },
        behind === 0 ? "" : { value: behind, aside: behindSe },
      ],
    })),
    notes: [
      verdict,
      hasDesign(data)
        ? {
            en: `Each subject is scored by a model fitted without their fold, and the folds are made of whole ${resampled(data.cluster).en}. Means and standard errors follow the survey's design.`,
            zh: `每个个体都由未使用其所在折拟合的模型来评价，各折按${resampled(data.cluster).zh}划分。均值和标准误按抽样设计计算。`,
          }
        : {
            en: "Each subject is scored by a model fitted without their fold. The standard error of a difference comes from the subjects' own differences.",
            zh: "每个个体都由未使用其所在折拟合的模型来评价。差值的标准误由各个体自身的差值算得。",
          },
      ...notices,
    ],
  };
}

export const crossValidationFigure = ({ measure, fits, best }: CrossValidation): FigureSpec => ({
  id: "validation-held-out-chart",
  title: { en: "Fit to subjects who were held out", zh: "对留出个体的拟合程度" },
  explanation:
    measure === "logLik"
      ? {
          en: "The mean log-likelihood of subjects whom the fit did not see. Higher is better. It stops rising once further classes fit only noise.",
          zh: "未参与拟合的个体的平均对数似然，越高越好。当增加的类别只是在拟合噪声时，曲线不再上升。",
        }
      : {
          en: "The mean squared distance from subjects whom the fit did not see to their centre. Lower is better. Look for the elbow.",
          zh: "未参与拟合的个体到所属中心的距离平方的均值，越低越好。请寻找曲线的拐点。",
        },
  from: [fits],
  draw(look) {
    const name = measures[measure][look.language];
    const measured = { name, values: fits.map(({ mean }) => mean), best: best ?? undefined };
    return criteriaChart({ ks: fits.map(({ k }) => k), panes: [{ label: name, measures: [measured] }] }, look);
  },
});
