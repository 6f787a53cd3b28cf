// The names of a growth model's parts.
import type { CheckedGrowthRecipe, Family } from "../../../wasm/growth/recipe.ts";
import type { GrowthResult } from "../../../wasm/growth/result.ts";
import type { Term } from "../../../wasm/study/study.ts";
import { joined, separators, type Text, verbatim } from "../../../wasm/text.ts";

export const degreeNames: Text[] = [
  { en: "flat", zh: "水平" },
  { en: "linear", zh: "线性" },
  { en: "quadratic", zh: "二次" },
  { en: "cubic", zh: "三次" },
  { en: "quartic", zh: "四次" },
  { en: "quintic", zh: "五次" },
];

export const familyNames: Record<Family, Text> = {
  normal: { en: "normal", zh: "正态" },
  censored: { en: "censored normal", zh: "删失正态" },
  poisson: { en: "Poisson", zh: "泊松" },
  zip: { en: "zero-inflated Poisson", zh: "零膨胀泊松" },
  bernoulli: { en: "binary", zh: "二分类" },
};

export const randomNames: Text[] = [
  { en: "random intercept", zh: "随机截距" },
  { en: "random intercept and slope", zh: "随机截距和斜率" },
  ...[3, 4, 5, 6].map((count) => ({ en: `${count} random terms`, zh: `${count} 个随机项` })),
];

const residualNames = {
  byClass: { en: "residual variance by class", zh: "残差方差随类别变化" },
  byTime: { en: "residual variance by time", zh: "残差方差随时间变化" },
  byClassAndTime: { en: "residual variance by class and time", zh: "残差方差随类别和时间变化" },
};

const covarianceNames = {
  proportional: { en: "proportional covariances", zh: "各类协方差成比例" },
  byClass: { en: "covariance by class", zh: "各类协方差不同" },
};

function curveName({ degree = 2, knots }: CheckedGrowthRecipe["model"]): Text {
  if (knots)
    return { en: `piecewise linear (knots at ${knots.join("; ")})`, zh: `分段线性（节点 ${knots.join("、")}）` };
  if (degree === "auto") return { en: "degrees pruned", zh: "逐步精简阶数" };
  if (degree === "all") return { en: "every mix of degrees", zh: "遍历阶数组合" };
  return Array.isArray(degree)
    ? { en: `degrees ${degree.join("-")}`, zh: `阶数 ${degree.join("-")}` }
    : degreeNames[degree];
}

export function describeGrowth({ recipe: { model }, families }: GrowthResult): Text {
  const covariates = model.covariates.map(({ column }) => column).join(" + ");
  const predictors = "predictors" in model ? model.predictors.join(" + ") : "";
  const parts = [
    verbatim(model.method.toUpperCase()),
    model.method === "gbtm" && joined(" + ", ...families.map((family) => familyNames[family])),
    curveName(model),
    "diagonal" in model && randomNames[model.random ?? 1],
    "diagonal" in model && model.diagonal && { en: "uncorrelated", zh: "互不相关" },
    "covariance" in model && model.covariance !== "shared" && covarianceNames[model.covariance],
    model.residual !== "shared" && residualNames[model.residual],
    covariates !== "" && { en: `adjusted for ${covariates}`, zh: `校正 ${covariates}` },
    predictors !== "" && { en: `classes predicted by ${predictors}`, zh: `以 ${predictors} 预测类别` },
  ].filter((part) => part !== false);
  return joined(separators.comma, ...parts);
}

const powers = ["", "", "²", "³", "⁴", "⁵"];

/** The name of a curve's term, from 0: "Intercept", "age", "age²" or "(age − 70)+". */
export function termName(term: number, time: string, knots?: number[]): Text {
  if (term === 0) return { en: "Intercept", zh: "截距" };
  const knot = knots?.[term - 2];
  return verbatim(knot === undefined ? time + powers[term] : `(${time} ${knot < 0 ? "+" : "−"} ${Math.abs(knot)})+`);
}

export const variableName = ({ column, level, reference }: Term): Text =>
  level === undefined
    ? verbatim(column)
    : { en: `${column}: ${level} vs ${reference}`, zh: `${column}：${level} 对 ${reference}` };
