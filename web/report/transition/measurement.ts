// Whether the classes are the same at every wave, and how they are measured.

import { criterionNames } from "../../../wasm/likelihood/recipe.ts";
import { classesIn, listOf, type Text } from "../../../wasm/text.ts";
import type { EachWave, Invariance, TransitionResult } from "../../../wasm/transition/result.ts";
import { entropyFormat } from "../../numbers.ts";
import { pColumn } from "../after/words.ts";
import { isWeighted } from "../design/words.ts";
import type { Measurement } from "../indicators/profiles.ts";
import { cellOf, familiesIn } from "../indicators/shown.ts";
import type { ReportTable, Row } from "../table.ts";
import type { Moving } from "./tables.ts";
import { waveLabel } from "./words.ts";

export function measurementOf({ result, fit }: Moving): Measurement {
  const byWave = fit.waves.flatMap(({ time, profiles }) =>
    profiles ? { title: waveLabel(result, time), profiles } : [],
  );
  const { categorical, normal } = familiesIn(result.coding);
  const notes = [
    byWave.length === 0 && { en: "The classes are measured alike at every wave.", zh: "测量参数在各时点均相同。" },
    fit.loadings &&
      categorical && {
        en: "Probabilities are averaged over the random intercept.",
        zh: "条件概率为对随机截距取平均的结果。",
      },
    fit.loadings &&
      normal && { en: "Variances leave out that of the random intercept.", zh: "方差不含随机截距的部分。" },
  ];
  return {
    occasions: byWave.length > 0 ? byWave : [{ profiles: fit.classes.map(({ profile }) => profile) }],
    notes: notes.flatMap((note) => note || []),
  };
}

/** "3 classes at every wave", or each wave's own. */
export function eachWaveFinding(result: TransitionResult, waves: EachWave[]): Text {
  const countOf = ({ recommended }: EachWave) =>
    recommended ? classesIn(recommended) : { en: "no clear number", zh: "无明确的类别数" };
  if (new Set(waves.map(({ recommended }) => recommended)).size === 1)
    return { en: `${countOf(waves[0]).en} at every wave`, zh: `各时点均为 ${countOf(waves[0]).zh}` };
  return listOf(
    waves.map((wave) => {
      const [when, { en, zh }] = [waveLabel(result, wave.time), countOf(wave)];
      return { en: `${en} at ${when}`, zh: `${when} 为 ${zh}` };
    }),
    6,
  );
}

const unidentified = {
  en: "One wave does not determine every parameter of this model, so its shares and entropy are arbitrary",
  zh: "单个时点的数据不足以确定该模型的全部参数，其占比和熵不可解读",
};

export function eachWaveTable(result: TransitionResult, waves: EachWave[]): ReportTable {
  const criteria = ["aic", "bic", "abic"] as const;
  return {
    id: "each-wave",
    title: { en: "Classes at each wave on its own", zh: "各时点单独的潜在类别分析" },
    columns: [
      { label: { en: "Classes", zh: "类别数" } },
      { label: { en: "Log-likelihood", zh: "对数似然" }, format: { decimals: 2 } },
      { label: { en: "Parameters", zh: "参数" }, format: "integer" },
      ...criteria.map((name) => ({ label: criterionNames[name], format: { decimals: 1 }, better: "lower" as const })),
      { label: { en: "Entropy", zh: "熵" }, format: entropyFormat(3) },
      { label: { en: "Shares (%)", zh: "各类占比（%）" } },
    ],
    rows: waves.flatMap(({ time, subjects, recommended, best, fits, refusal }): Row[] => [
      { kind: "heading", cells: [`${waveLabel(result, time)} (n = ${subjects})`] },
      ...(refusal ? [{ kind: "heading" as const, cells: [refusal] }] : []),
      ...fits.map(
        (fit): Row => ({
          kind: fit.k === recommended ? "recommended" : undefined,
          cells: [
            { value: String(fit.k), ...(!fit.identified && { mark: "warning", tip: unidentified }) },
            {
              value: fit.logLik,
              ...(!fit.converged && { mark: "warning", tip: { en: "Did not converge", zh: "未收敛" } }),
            },
            fit.parameters,
            ...criteria.map((name) => ({
              value: fit[name],
              mark: best[name] === fit.k ? ("best" as const) : undefined,
            })),
            fit.entropy ?? "",
            fit.shares.map((share) => (100 * share).toFixed(0)).join(" / "),
          ],
        }),
      ),
    ]),
    notes: [
      {
        en: "Each wave is analysed as if it were the only one, without predictors. One wave holds less information than all together, so it may show fewer classes.",
        zh: "每个时点单独分析，不含预测变量。单个时点的信息少于全部时点，因此得到的类别数可能偏少。",
      },
      ...(isWeighted(result.design)
        ? [{ en: "The criteria are adjusted for each wave's weights.", zh: "信息准则已按各时点的权重校正。" }]
        : []),
    ],
  };
}

/** The test that is robust to the model, where there is one. */
export const testOf = (invariance: Invariance) => invariance.scaled ?? invariance;

/** In a large study the test rejects differences too small to matter, so BIC is heard too. */
export function invarianceVerdict(invariance: Invariance): { holds: boolean; finding: Text; advice: Text } {
  const rejected = (testOf(invariance).p ?? 1) < 0.05;
  if (Number(invariance.free.bic) < Number(invariance.invariant.bic))
    return {
      holds: false,
      finding: { en: "BIC favours classes that differ by wave", zh: "BIC 支持各时点测量参数不同的模型" },
      advice: {
        en: "A class may not mean the same at every wave, so a move may be a change in the measurement. Fit the model whose classes differ by wave, and compare their profiles.",
        zh: "同一类别在各时点的含义可能不同，类别的转变可能只是测量的变化。请拟合各时点测量参数不同的模型，并比较各时点的特征剖面。",
      },
    };
  return rejected
    ? {
        holds: true,
        finding: {
          en: "the test finds differences, but BIC favours the same classes",
          zh: "检验提示存在差异，但 BIC 支持测量不变的模型",
        },
        advice: {
          en: "In a large study the test detects differences too small to matter. Keep the invariant model if the profiles look alike at every wave, and report both findings.",
          zh: "样本量大时，该检验会检出并无实际意义的差异。若各时点的特征剖面相似，可保留测量不变的模型，并同时报告这两项结果。",
        },
      }
    : {
        holds: true,
        finding: {
          en: "neither the test nor BIC speaks against the same classes",
          zh: "检验和 BIC 均不反对测量不变的假定",
        },
        advice: { en: "The classes can be read as the same at every wave.", zh: "可以认为各类别在各时点的含义相同。" },
      };
}

export function invarianceTable({ fit: { k } }: Moving, invariance: Invariance): ReportTable {
  const { invariant, free, df, scaled } = invariance;
  const { statistic, p } = testOf(invariance);
  const best = invarianceVerdict(invariance).holds ? invariant : free;
  const cellsOf = ({ logLik, parameters, bic }: typeof free) => [
    logLik,
    parameters,
    { value: bic, mark: bic === best.bic ? ("best" as const) : undefined },
  ];
  return {
    id: "invariance",
    title: { en: `Test of measurement invariance (k = ${k})`, zh: `测量不变性检验（k = ${k}）` },
    columns: [
      { label: { en: "Indicators measure the classes", zh: "测量参数" } },
      { label: { en: "Log-likelihood", zh: "对数似然" }, format: { decimals: 2 } },
      { label: { en: "Parameters", zh: "参数" }, format: "integer" },
      { label: "BIC", format: { decimals: 1 }, better: "lower" },
      { label: "Δχ²", format: { decimals: 2 } },
      { label: { en: "df", zh: "自由度" }, format: "integer" },
      pColumn,
    ],
    rows: [
      { cells: [{ en: "Alike at every wave", zh: "各时点相同" }, ...cellsOf(invariant), "", "", ""] },
      { cells: [{ en: "Differently at each wave", zh: "各时点不同" }, ...cellsOf(free), statistic, df, p] },
    ],
    notes: [
      scaled
        ? {
            en: "Δχ² is the likelihood ratio with the Satorra–Bentler scaling.",
            zh: "Δχ² 为经 Satorra–Bentler 校正的似然比统计量。",
          }
        : { en: "Δχ² is the likelihood ratio.", zh: "Δχ² 为似然比统计量。" },
      { code: "invariance-advice", ...invarianceVerdict(invariance).advice },
    ],
  };
}

export const loadingsTable = ({ result, fit: { loadings = [] } }: Moving): ReportTable => ({
  id: "loadings",
  title: { en: "Loadings on the random intercept", zh: "随机截距的载荷" },
  columns: [
    { label: { en: "Indicator", zh: "指标" } },
    { label: { en: "Loading (95% CI)", zh: "载荷（95% CI）" }, format: { significant: 3 } },
    { label: { en: "SE", zh: "标准误" }, format: { significant: 3 } },
  ],
  rows: loadings.map((loading, at) => ({ cells: [result.coding.outcomes[at].name, cellOf(loading), loading.se] })),
  notes: [
    {
      en: "How far one SD of a subject's lasting tendency shifts the indicator at every wave: in log odds for one with two answers, and in its own units for a measurement. The classes then describe what changes within a subject.",
      zh: "个体的稳定倾向每高一个标准差，该指标在各时点的改变量：二分类指标以对数优势计，连续指标以其原单位计。此时类别描述的是个体内部的变化。",
    },
  ],
});
