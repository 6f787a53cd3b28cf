import { median, sum } from "d3-array";
import { listOf, type Text } from "../../../wasm/text.ts";
import { doubtTexts, unfittedTexts } from "../../../wasm/waves/notices.ts";
import type { BinnedSeries, SeriesFit, WavesFit, WavesResult } from "../../../wasm/waves/result.ts";
import type { Format } from "../../numbers.ts";
import type { Cell, Column, ReportTable } from "../table.ts";
import { terms } from "./words.ts";

const figure: Format = { significant: 4 };
const remark = { en: "Note", zh: "备注" };

const runningSums = {
  en: "Of the running sums of the counts and of the fit, from the start of the series.",
  zh: "比较自序列起点开始累加的观测值与拟合值。",
};

export function wavesFitTable({ fits, series: all, recommended }: WavesResult): ReportTable {
  const rows = fits.map(({ k, series }) => ({
    k,
    kind: k === recommended ? ("recommended" as const) : undefined,
    cells: [
      k,
      all.filter((one) => one.recommended === k).length,
      series.filter(({ unfitted }) => !unfitted).length,
      series.filter(({ waves }) => waves.some(({ doubt }) => doubt)).length,
      series.some(({ unfitted }) => !unfitted) ? sum(series, ({ logLik }) => logLik) : null,
      ...(["dispersion", "rmse", "correlation"] as const).map((name) => median(series, (one) => one[name]) ?? null),
    ],
  }));
  const [count, middle] = [
    { en: "Number of series", zh: "序列数" },
    { en: "Median", zh: "中位数" },
  ];
  const flagged = { en: "With a wave whose size the data cannot identify.", zh: "含有规模无法由数据确定的波。" };
  const total = { en: "Poisson, summed over the fitted series.", zh: "泊松对数似然，对已拟合的序列求和。" };
  return {
    id: "fits",
    title: { en: "How many waves?", zh: "波数的选择" },
    columns: [
      { label: terms.waves, format: "integer" },
      { label: { en: "Recommended", zh: "推荐" }, group: count, format: "integer" },
      { label: { en: "Fitted", zh: "已拟合" }, group: count, format: "integer" },
      { label: { en: "Flagged", zh: "有标记" }, group: count, format: "integer", tip: flagged },
      { label: terms.logLik, format: { decimals: 1 }, tip: total },
      { label: terms.dispersion, group: middle, format: { significant: 3 } },
      { label: terms.rmse, group: middle, format: figure, tip: runningSums },
      { label: terms.correlation, group: middle, format: { decimals: 5 }, tip: runningSums },
    ],
    rows,
  };
}

const withInterval = (group: Text, tip: Text, format?: Format): Column[] => [
  { group, format, tip, label: { en: "Estimate", zh: "估计值" } },
  { group, format, label: { en: "Lower", zh: "下限" } },
  { group, format, label: { en: "Upper", zh: "上限" } },
];

const ends = <End>(interval?: { lower: End; upper: End } | null) => [interval?.lower ?? null, interval?.upper ?? null];

export function estimatesTable({ coding }: WavesResult, fit: WavesFit): ReportTable {
  const dated = coding.time.origin !== undefined;
  const rows = fit.series.flatMap(({ id, waves }) =>
    waves.map((wave, at) => {
      const doubt = wave.doubt ? doubtTexts[wave.doubt] : "";
      const cells: Cell[] = [
        id,
        at + 1,
        doubt ? { value: wave.size, mark: "warning", tip: doubt } : wave.size,
        ...ends(wave.sizeInterval),
        wave.rate,
        ...ends(wave.rateInterval),
        wave.midpointDate ?? wave.midpoint,
        ...(dated ? ends(wave.midpointDateInterval) : ends(wave.midpointInterval)),
        doubt,
      ];
      return { cells };
    }),
  );
  const unit = dated ? { en: "day", zh: "天" } : { en: "unit of time", zh: "单位时间" };
  return {
    id: "waves",
    title: { en: "Size, rate and midpoint of each wave", zh: "各波的规模、速率和中点" },
    sortable: true,
    columns: [
      { label: terms.series },
      { label: { en: "Wave", zh: "波" }, format: "integer" },
      ...withInterval(
        terms.size,
        {
          en: "All the wave's cases, those outside the data's window too.",
          zh: "该波的全部病例数，包括观察期之外的部分。",
        },
        figure,
      ),
      ...withInterval(
        terms.rate,
        { en: `Early exponential growth per ${unit.en}.`, zh: `早期每${unit.zh}的指数增长率。` },
        { significant: 3 },
      ),
      ...withInterval(
        terms.midpoint,
        { en: "The peak, when half the wave has passed.", zh: "峰值时间，此时该波已过半。" },
        dated ? undefined : { significant: 5 },
      ),
      { label: remark },
    ],
    rows,
    notes: [
      {
        en: "95% intervals, widened by each series' dispersion. A note means that the data cannot identify the wave's size.",
        zh: "区间为 95% 置信区间，已按各序列的离散参数放宽。有备注表示数据无法确定该波的规模。",
      },
    ],
  };
}

/** What happened to a series, if anything did. */
export function remarksOn({ repairs }: BinnedSeries, { unfitted, converged }: SeriesFit): Text[] {
  const { missingSteps, corrections, removed } = repairs;
  const cases = Number(removed.toPrecision(12));
  return [
    unfitted && unfittedTexts[unfitted],
    !unfitted && !converged && { en: "not converged", zh: "未收敛" },
    missingSteps > 0 && { en: `${missingSteps} missing step(s)`, zh: `缺少 ${missingSteps} 个时间点` },
    corrections > 0 && {
      en: `${corrections} correction(s) of ${cases} case(s) in all`,
      zh: `${corrections} 次核减共扣除 ${cases} 例`,
    },
  ].filter((text) => typeof text === "object" && text !== null);
}

export function seriesTable({ series }: WavesResult, fit: WavesFit): ReportTable {
  const spread = {
    en: "The variance of a count over its mean. It is 1 for Poisson counts.",
    zh: "病例数的方差与均数之比；泊松分布时为 1。",
  };
  return {
    id: "series",
    title: { en: "Fit of each series", zh: "各序列的拟合情况" },
    sortable: true,
    columns: [
      { label: terms.series },
      { label: terms.total, format: series.every(({ total }) => Number.isInteger(total)) ? "integer" : figure },
      { label: terms.recommended, format: "integer" },
      { label: terms.logLik, format: { decimals: 1 } },
      { label: terms.dispersion, format: { significant: 3 }, tip: spread },
      { label: terms.rmse, format: figure, tip: runningSums },
      { label: terms.correlation, format: { decimals: 5 }, tip: runningSums },
      { label: remark },
    ],
    rows: fit.series.map((one, at) => {
      const remarks = remarksOn(series[at], one);
      const figures = [one.logLik, one.dispersion, one.rmse, one.correlation];
      return {
        cells: [
          one.id,
          series[at].total,
          series[at].recommended,
          ...figures,
          remarks.length > 0 ? listOf(remarks) : "",
        ],
      };
    }),
  };
}
