// What the result says about repairs, doubtful waves and the number of waves.

import { sum } from "d3-array";
import type { Recommendation } from "../result.ts";
import { listOf, type Notice, type Text } from "../text.ts";
import type { Counts } from "./recipe.ts";
import type { BinnedSeries, Doubt, SeriesFit } from "./result.ts";

export const doubtTexts: Record<Doubt, Text> = {
  negligible: { en: "holds no cases", zh: "不含病例" },
  peaksBefore: { en: "peaks before the data begins", zh: "峰值早于数据起点" },
  peaksAfter: { en: "peaks after the data ends", zh: "峰值晚于数据终点" },
  atBound: { en: "as flat or as sharp as the model allows", zh: "速率达到模型允许的边界" },
  peakUnsure: { en: "may peak outside the data", zh: "峰值可能在观察期之外" },
  imprecise: { en: "size uncertain more than tenfold", zh: "规模的置信区间跨度超过 10 倍" },
};

export const unfittedTexts: Record<NonNullable<SeriesFit["unfitted"]>, Text> = {
  noCases: { en: "no cases", zh: "没有病例" },
  tooShort: { en: "too few times, or times with cases", zh: "时间点或有病例的时间点太少" },
};

/** One notice about all the series that it applies to, or none. */
export function about(code: string, series: { id: string }[], words: (count: number, named: Text) => Text): Notice[] {
  const ids = series.map(({ id }) => id);
  return ids.length === 0 ? [] : [{ code, ...words(ids.length, listOf(ids, 5)) }];
}

export function repairNotices(series: BinnedSeries[], counts: Counts): Notice[] {
  const total = (field: keyof BinnedSeries["repairs"]) =>
    Number(sum(series, ({ repairs }) => repairs[field]).toPrecision(12));
  const cumulative = counts === "cumulative";
  const corrected = series.filter(({ repairs }) => repairs.corrections > 0);
  const gapped = series.filter(({ repairs }) => repairs.missingSteps > 0);
  const empty = series.filter(({ total, counts }) => total === 0 && counts.length > 0);
  return [
    ...about("waves-corrections", corrected, (count, named) => ({
      en: `${cumulative ? "The total falls" : "A count is negative"} ${total("corrections")} time(s) in ${count} series (${named.en}). Each was read as a correction: ${total("removed")} case(s) in all were taken off the latest counts before them.`,
      zh: `${count} 条序列（${named.zh}）中共出现 ${total("corrections")} 次${cumulative ? "累计数下降" : "负的病例数"}，均按核减处理：从其之前最近的病例数中共扣除 ${total("removed")} 例。`,
    })),
    ...about("waves-missing-steps", gapped, (count, named) => ({
      en: `${total("missingSteps")} time step(s) are missing in ${count} series (${named.en}). ${cumulative ? "The rise over each gap was fitted as one count." : "They were left out, not read as zero, and the count after a gap was taken to cover one step. If they had no cases, add rows with 0; if that count covers the whole gap, give running totals."}`,
      zh: `${count} 条序列（${named.zh}）共缺少 ${total("missingSteps")} 个时间点。${cumulative ? "每段缺口前后的累计数之差作为一个计数拟合。" : "这些时间点不参与拟合，也不视为 0；缺口之后的病例数视为只覆盖一个时间间隔。若这些时间点没有病例，请补上值为 0 的行；若该病例数覆盖整段缺口，请改用累计数。"}`,
    })),
    ...about("waves-no-cases", empty, (count, named) => ({
      en: `No waves were fitted to ${count} series without cases (${named.en}).`,
      zh: `${count} 条序列（${named.zh}）没有病例，未拟合流行波。`,
    })),
  ];
}

export function fitNotices(k: number, series: SeriesFit[]): Notice[] {
  const short = series.filter(({ unfitted }) => unfitted === "tooShort");
  const unsettled = series.filter(({ unfitted, converged }) => !unfitted && !converged);
  const doubtful = series.filter(({ waves }) => waves.some(({ doubt }) => doubt));
  return [
    ...about("waves-too-short", short, (count, named) => ({
      en: `${k} wave(s) need ${3 * k + 1} counts, ${k} of them above zero, so ${count} series (${named.en}) could not be fitted.`,
      zh: `拟合 ${k} 个波至少需要 ${3 * k + 1} 个计数，且其中 ${k} 个大于 0，因此 ${count} 条序列（${named.zh}）无法拟合。`,
    })),
    ...about("waves-not-converged", unsettled, (count, named) => ({
      en: `The fit did not converge for ${count} series (${named.en}). Try fewer waves.`,
      zh: `${count} 条序列（${named.zh}）的拟合未收敛。请尝试更少的波数。`,
    })),
    ...about("waves-size-unidentified", doubtful, (count, named) => ({
      en: `In ${count} series (${named.en}), the data cannot identify the size of a wave. Such waves are flagged: their curves describe the data seen, and are no forecast.`,
      zh: `在 ${count} 条序列（${named.zh}）中，有的波的规模无法由数据确定。这些波已作标记：其曲线只描述已观察到的数据，不能用于预测。`,
    })),
  ];
}

/** The number of waves that most series are recommended, among those from `least` up; the smaller of a tie. */
export function commonestWaves(series: BinnedSeries[], ks: number[], least = 1) {
  return ks
    .filter((k) => k >= least)
    .map((k) => ({ k, votes: series.filter(({ recommended }) => recommended === k).length }))
    .toSorted((a, b) => b.votes - a.votes)
    .at(0);
}

export function recommend(series: BinnedSeries[], ks: number[]): Recommendation {
  const { k, votes = 0 } = commonestWaves(series, ks) ?? {};
  if (k === undefined || votes === 0) {
    const why = { en: "No series has enough cases to fit.", zh: "没有任何序列有足够的病例可供拟合。" };
    return { recommended: null, reasons: [{ code: "waves-none-fitted", ...why }] };
  }
  if (ks.length === 1) {
    const why = { en: `Only ${k} wave(s) were tried.`, zh: `只尝试了 ${k} 个波。` };
    return { recommended: k, reasons: [{ code: "waves-only-k", ...why }] };
  }
  const one = series.length === 1;
  const reasons: Notice[] = [
    {
      code: "waves-commonest",
      en: `${k} ${k === 1 ? "wave suits" : "waves suit"} ${one ? "this series" : `${votes} of the ${series.length} series`}. A wave is added only if it cuts the deviance by 20%, and by more than chance would.`,
      zh: `${one ? "该序列" : `${series.length} 条序列中有 ${votes} 条`}适合用 ${k} 个波描述。只有当新增一个波使偏差下降至少 20% 且超出偶然波动时，才会增加波数。`,
    },
  ];
  if (k === ks.at(-1))
    reasons.push({
      code: "waves-largest-tried",
      en: "That is the most waves tried, so more may fit better.",
      zh: "这已是所尝试的最大波数，更多的波可能拟合得更好。",
    });
  return { recommended: k, reasons };
}
