import { group } from "d3-array";
import { families } from "../../../wasm/growth/families.ts";
import { effectAt } from "../../../wasm/growth/parallel.ts";
import type { GrowthEstimate, GrowthFit, GrowthResult, RankedModel } from "../../../wasm/growth/result.ts";
import { residualByTime, specOf } from "../../../wasm/growth/spec.ts";
import { transforms } from "../../../wasm/growth/transforms.ts";
import type { Figure } from "../../../wasm/result.ts";
import { timeText } from "../../../wasm/study/dates.ts";
import type { Coding } from "../../../wasm/study/study.ts";
import { distinct, joined, listOf, type Text, verbatim } from "../../../wasm/text.ts";
import { errorsNote } from "../design/words.ts";
import { endingParameterName, weibullNote } from "../joint/parameters.ts";
import { classCell } from "../names.ts";
import type { Column, ReportTable, Row } from "../table.ts";
import { levelNames, randomShape, termName, variableName } from "./words.ts";

const ofOutcome = (outcome: number | null, { outcomes }: Coding, name: Text): Text =>
  outcomes.length > 1 && outcome !== null ? joined(" · ", verbatim(outcomes[outcome].name), name) : name;

function effectName(place: number, { coding, recipe: { model } }: GrowthResult): Text {
  const { outcome, term } = effectAt(place, specOf(model, coding));
  return ofOutcome(outcome, coding, termName(term, coding.time.name, randomShape(model)));
}

function parameterName({ kind, term, variable, outcome }: GrowthEstimate, result: GrowthResult): Text {
  const { coding, recipe, waves = [] } = result;
  const { model } = recipe;
  const time = coding.time.name;
  const atWave = () => `${time} = ${timeText(coding.time, waves[term])}`;
  const { own } = families[result.families[outcome ?? 0]];
  if (kind === own?.kind) return own.name(term, levelNames(result, outcome ?? 0));
  switch (kind) {
    case "growth":
      return termName(term, time, model);
    case "zero":
      return joined("", { en: "Extra zeros (logit): ", zh: "额外零值（logit）：" }, termName(term, time));
    case "covariate":
      return joined(
        " × ",
        variableName(coding.covariates[variable ?? 0]),
        ...(term > 0 ? [termName(term, time, model)] : []),
      );
    case "residualVariance":
      return joined(
        "",
        { en: "Residual variance", zh: "残差方差" },
        verbatim(residualByTime(model) ? ` (${atWave()})` : ""),
      );
    case "randomCovariance": {
      const [row, column] = [term, variable ?? 0].map((place) => effectName(place, result));
      return term === variable
        ? { en: `Variance: ${row.en}`, zh: `方差：${row.zh}` }
        : { en: `Covariance: ${column.en}, ${row.en}`, zh: `协方差：${column.zh}、${row.zh}` };
    }
    case "autocorrelation":
      return { en: "Autocorrelation at one unit of time (ρ)", zh: "间隔一个时间单位的自相关系数（ρ）" };
    case "power":
      return { en: "Box-Cox power", zh: "Box-Cox 幂次" };
    case "transformWeight":
      return { en: `Transform: rise of I-spline ${term + 1}`, zh: `变换：第 ${term + 1} 个 I 样条的增量` };
    case "timeScore":
      return { en: `Time score (${atWave()})`, zh: `时间分数（${atWave()}）` };
    default:
      return verbatim(kind);
  }
}

const nameOf = (estimate: GrowthEstimate, result: GrowthResult): Text =>
  endingParameterName(estimate, result) ?? ofOutcome(estimate.outcome, result.coding, parameterName(estimate, result));

const digits = { significant: 4 };
const estimateColumns: Column[] = [
  { label: { en: "Estimate", zh: "估计值" }, format: digits },
  { label: { en: "SE", zh: "标准误" }, format: { significant: 3 } },
];
const intervalColumns = (group: Text): Column[] => [
  { label: { en: "Lower", zh: "下限" }, group, format: digits },
  { label: { en: "Upper", zh: "上限" }, group, format: digits },
  { label: "p", format: "p" },
];

function byClass(
  estimates: GrowthEstimate[],
  names: Text[],
  cellsOf: (estimate: GrowthEstimate) => Row["cells"],
): Row[] {
  const groups = [...group(estimates, (estimate) => estimate.class)].sort(
    ([a], [b]) => (a ?? Infinity) - (b ?? Infinity),
  );
  const heading = (number: number | null): Row => ({
    kind: "heading",
    cells: [number ? classCell(names, number - 1) : { en: "Shared by all classes", zh: "各类别共有" }],
  });
  if (names.length === 1) return groups.flatMap(([, own]) => own.map((estimate) => ({ cells: cellsOf(estimate) })));
  return groups.flatMap(([number, own]) => [
    heading(number),
    ...own.map((estimate): Row => ({ kind: "indented", cells: cellsOf(estimate) })),
  ]);
}

function originNote({ coding, recipe }: GrowthResult): Text {
  const { name, origin } = coding.time;
  const day = origin?.slice(0, 10);
  if (recipe.model.timeScores)
    return {
      en: "The intercept is the value at the first wave, and a time score is the share of the total change that has happened by its wave.",
      zh: "截距为首个时点的取值；时间分数为到该时点为止已发生的变化占总变化的比例。",
    };
  return origin
    ? {
        en: `Time counts days from ${day}, and the intercept is the value on that day.`,
        zh: `时间为自 ${day} 起的天数，截距为当天的取值。`,
      }
    : { en: `The intercept is the value at ${name} = 0.`, zh: `截距为 ${name} = 0 时的取值。` };
}

function splineNote(knots: number[]): Text {
  const at = listOf(
    knots.map((knot) => Number(knot.toPrecision(6))),
    knots.length,
  );
  return {
    en: `The spline terms are those of a restricted cubic spline, as in Harrell's rcs, with knots at ${at.en}. They are read together, from the curves.`,
    zh: `样条项为限制性立方样条的各项（同 Harrell 的 rcs），节点为 ${at.zh}。它们须结合曲线整体解读。`,
  };
}

function scaleNotes(result: GrowthResult): Text[] {
  const { coding, recipe, knots } = result;
  const { outcomes, randomTerms } = specOf(recipe.model, coding);
  return [
    originNote(result),
    knots !== undefined && splineNote(knots),
    coding.covariates.length > 0 && {
      en: "Coefficients are at covariates of zero; the charts are at their means.",
      zh: "曲线系数对应协变量取 0 的情形；图中曲线对应协变量取均值的情形。",
    },
    ...distinct(outcomes.flatMap((outcome) => families[outcome.family].scaleNote?.(outcome) ?? [])),
    ...distinct(outcomes.flatMap(({ transform }) => transforms[transform].scaleNote ?? [])),
    randomTerms > 0 &&
      !families[outcomes[0].family].closedForm && {
        en: "Coefficients describe a subject whose random effects are zero; the charts average over the random effects.",
        zh: "系数描述的是随机效应为零的个体；图中曲线为对随机效应取平均的结果。",
      },
    weibullNote(result),
    errorsNote(result.design),
  ].filter((note) => note !== false);
}

export function estimatesTable(result: GrowthResult, fit: GrowthFit, names: Text[]): ReportTable {
  const estimates = fit.estimates.filter(({ kind }) => kind !== "membership");
  return {
    id: "estimates",
    title: { en: "Parameter estimates", zh: "参数估计" },
    columns: [
      { label: { en: "Parameter", zh: "参数" } },
      ...estimateColumns,
      ...intervalColumns({ en: "95% interval", zh: "95% 置信区间" }),
    ],
    rows: byClass(estimates, names, (row) => [
      nameOf(row, result),
      row.estimate,
      ...(row.fixed
        ? [{ en: "fixed", zh: "固定" }, "", "", ""]
        : [row.boundary ? { en: "boundary", zh: "边界" } : row.se, row.lower, row.upper, row.p]),
    ]),
    notes: scaleNotes(result),
  };
}

export function membershipTable({ coding }: GrowthResult, fit: GrowthFit, names: Text[]): ReportTable {
  const odds = (logOdds: Figure) => (logOdds === null ? null : Math.exp(logOdds));
  const ratio = { en: "Odds ratio, with 95% interval", zh: "比值比及 95% 置信区间" };
  const withRatios = coding.predictors.length > 0;
  const cellsOf = ({ variable, estimate, se, lower, upper, p }: GrowthEstimate) =>
    variable === null
      ? [termName(0, ""), estimate, se, ...(withRatios ? ["", "", ""] : [lower, upper]), p]
      : [
          variableName(coding.predictors[variable]),
          estimate,
          se,
          se === null ? null : odds(estimate),
          odds(lower),
          odds(upper),
          p,
        ];
  return {
    id: "membership",
    title: { en: "Class membership", zh: "类别归属模型" },
    columns: [
      { label: { en: "Parameter", zh: "参数" } },
      ...estimateColumns,
      ...(withRatios ? [{ label: "OR", group: ratio, format: digits }] : []),
      ...intervalColumns(withRatios ? ratio : { en: "95% interval", zh: "95% 置信区间" }),
    ],
    rows: byClass(
      fit.estimates.filter(({ kind }) => kind === "membership"),
      names,
      cellsOf,
    ),
    notes: [
      {
        en: `Estimates are log odds of each class against class 1 (${names[0].en}).`,
        zh: `估计值为各类别相对于类别 1（${names[0].zh}）的对数优势。`,
      },
    ],
  };
}

export const rankingTable = (ranking: RankedModel[], leastShare: number): ReportTable => ({
  id: "ranking",
  title: { en: "Every model of the search, ranked", zh: "全部候选模型的排序" },
  sortable: true,
  columns: [
    { label: { en: "Rank", zh: "排名" }, format: "integer" },
    { label: { en: "Classes", zh: "类别数" }, format: "integer" },
    {
      label: { en: "Degrees", zh: "阶数" },
      tip: {
        en: "From the lowest class to the highest: 0 flat, 1 linear, 2 quadratic, 3 cubic.",
        zh: "从水平最低到最高的类别：0 水平，1 线性，2 二次，3 三次。",
      },
    },
    { label: { en: "Log-likelihood", zh: "对数似然" }, format: { decimals: 2 } },
    { label: { en: "Parameters", zh: "参数" }, format: "integer" },
    { label: "BIC", format: { decimals: 1 }, better: "lower" },
    { label: { en: "Nagin's BIC", zh: "Nagin BIC" }, format: { decimals: 1 }, better: "higher" },
    { label: { en: "Smallest class", zh: "最小类别占比" }, format: { leastShare } },
  ],
  rows: ranking.map(({ k, degrees, converged, logLik, parameters, bic, naginBic, smallestShare }, at) => ({
    cells: [
      at + 1,
      k,
      degrees.join(" "),
      { value: logLik, ...(!converged && { mark: "warning", tip: { en: "Did not converge", zh: "未收敛" } }) },
      parameters,
      { value: bic, ...(at === 0 && converged && { mark: "best" }) },
      naginBic,
      { value: smallestShare, ...(smallestShare < leastShare && { mark: "warning" }) },
    ],
  })),
});
