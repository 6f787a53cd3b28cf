// Wording that the tables and figures after the classes share.
import type { AfterResult, Counted, Ratio, TermRatio, Test } from "../../../wasm/after/result.ts";
import type { Figure } from "../../../wasm/result.ts";
import { inEach, type Text, verbatim } from "../../../wasm/text.ts";
import type { Bar } from "../../charts/after/forest.ts";
import { type Format, formatNumber } from "../../numbers.ts";
import { isNumbered } from "../names.ts";
import type { Cell, RichCell } from "../table.ts";

export interface Described extends AfterResult {
  /** Each class's name, with the number that notices call it by. */
  names: Text[];
  /** Whether these are the classes on show, whose colours a table may use. */
  coloured: boolean;
}

export const withNumber = (name: Text, k: number): Text =>
  isNumbered(name, k) ? name : inEach((language) => `${k}.\u00a0${name[language]}`);

export const classCell = ({ names, coloured }: Described, k: number, value = names[k - 1]): RichCell => ({
  value,
  class: coloured ? k : undefined,
});

export const versus = (one: Text, other: Text): Text => ({
  en: `${one.en} vs ${other.en}`,
  zh: `${one.zh} 对 ${other.zh}`,
});

export const pLabel: Text = { en: "p", zh: "P 值" };
export const corrected: Text = { en: "Corrected for misclassification", zh: "校正分类误差后" };
export const uncorrected: Text = { en: "Uncorrected", zh: "未校正" };

export const followUpReminder: Text = {
  en: "Follow-up must start after the trajectory window ends, and count only those still at risk then. Otherwise a subject had to survive in order to be classified, and the comparison is biased.",
  zh: "随访必须从轨迹观察期结束之后开始，且只纳入届时仍处于风险中的个体。否则个体须存活才能被分类，比较结果将有偏倚（永恒时间偏倚）。",
};

export function countedNote({ n, leftOut }: Counted): Text {
  const [used, left] = [n, leftOut].map((count) => formatNumber(count, "integer"));
  return {
    en: `${used} ${n === 1 ? "subject" : "subjects"}; ${leftOut === 0 ? "none" : left} left out for missing values.`,
    zh: `纳入 ${used} 例，${leftOut === 0 ? "无个体因缺失值而排除" : `因缺失值排除 ${left} 例`}。`,
  };
}

export const pText = (p: Figure, language: keyof Text): string =>
  `${{ en: "p", zh: "P" }[language]} ${formatNumber(p, "p").replace(/^<|^/, (less) => `${less || "="} `)}`;

const testNames: Record<Test["name"], Text> = {
  anova: { en: "ANOVA", zh: "方差分析" },
  kruskalWallis: { en: "Kruskal–Wallis", zh: "Kruskal–Wallis 检验" },
  chiSquare: { en: "χ²", zh: "χ² 检验" },
  fisher: { en: "Fisher's exact", zh: "Fisher 确切概率法" },
  fisherSimulated: { en: "Fisher (Monte Carlo)", zh: "Fisher 法（蒙特卡洛）" },
  wald: { en: "Wald χ²", zh: "Wald χ² 检验" },
  t: { en: "t test", zh: "t 检验" },
  logRank: { en: "Log-rank", zh: "log-rank 检验" },
  proportionalHazards: { en: "Grambsch–Therneau", zh: "Grambsch–Therneau 检验" },
};

export const testName = (test: Test | null): Text | null => test && testNames[test.name];

/** Three digits of the spread, so that a row's figures line up. */
export function formatFor(spread: Figure | undefined): Format {
  const decimals = 2 - Math.floor(Math.log10(spread || 1));
  return decimals > 6 ? { significant: 3 } : { decimals: Math.max(0, decimals) };
}

export function termLabel({ column = "", level, reference, per }: TermRatio): Text {
  if (level !== undefined)
    return { en: `${column}: ${level} vs ${reference}`, zh: `${column}：${level} 对 ${reference}` };
  return per === 1 ? verbatim(column) : { en: `${column}, per ${per}`, zh: `${column}（每 ${per}）` };
}

/** The ratio for `per` units. */
export function barOf({ estimate, lower, upper, logRatio, se }: Ratio, per: number): Bar | undefined {
  if (logRatio === null || se === null) return undefined;
  if (per === 1 && estimate && lower && upper) return { estimate, lower, upper };
  const at = (z: number) => Math.exp(per * (logRatio + z * se));
  return { estimate: at(0), lower: at(-1.959963984540054), upper: at(1.959963984540054) };
}

export function ratioCell(ratio: Ratio, per: number): Cell {
  const bar = barOf(ratio, per);
  if (!bar) return { value: { en: "not estimable", zh: "无法估计" }, mark: "warning" };
  const format = bar.lower < 0.01 ? { significant: 2 } : { decimals: bar.upper - bar.lower < 0.1 ? 3 : 2 };
  return { value: bar.estimate, aside: [bar.lower, bar.upper], format };
}
