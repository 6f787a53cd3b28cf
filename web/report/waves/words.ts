import type { Text } from "../../../wasm/text.ts";
import type { DerivedSpec } from "../../../wasm/waves/result.ts";

export function derivedTitle({ series, compare: [earlier, later] = [], wave }: DerivedSpec): Text {
  return {
    transmissibility: {
      en: `Relative transmissibility, wave ${later} against wave ${earlier}`,
      zh: `第 ${later} 波相对第 ${earlier} 波的相对传播力`,
    },
    share: { en: `Wave ${wave}'s share of cases`, zh: `第 ${wave} 波的病例占比` },
    fitted: { en: "Fitted curve", zh: "拟合曲线" },
  }[series];
}

export const derivedExplanations: Record<DerivedSpec["series"], Text> = {
  transmissibility: {
    en: "The natural logarithm of the later wave's growth over one generation, divided by the earlier wave's. Above 0, the later wave grows faster. It compares fitted waves, which need not be variants of a pathogen.",
    zh: "较晚一波与较早一波在一个代际时间内增长倍数之比的自然对数。大于 0 表示较晚的一波增长更快。它比较的是拟合出的波，未必对应病原体的不同变异株。",
  },
  share: {
    en: "The part of each step's fitted cases that belongs to the wave, from 0 to 1.",
    zh: "每个时间间隔的拟合病例中属于该波的比例，取值 0～1。",
  },
  fitted: {
    en: "The cases expected in each step: the counts without their noise and gaps.",
    zh: "每个时间间隔的期望病例数，即去除噪声和缺口后的病例数。",
  },
};

export const terms = {
  series: { en: "Series", zh: "序列" },
  waves: { en: "Waves", zh: "波数" },
  size: { en: "Size", zh: "规模" },
  rate: { en: "Rate", zh: "速率" },
  midpoint: { en: "Midpoint", zh: "中点" },
  total: { en: "Cases", zh: "病例总数" },
  recommended: { en: "Recommended waves", zh: "推荐波数" },
  rmse: { en: "RMSE", zh: "均方根误差" },
  correlation: { en: "Correlation", zh: "相关系数" },
  dispersion: { en: "Dispersion", zh: "离散参数" },
  logLik: { en: "Log-likelihood", zh: "对数似然" },
} satisfies Record<string, Text>;
