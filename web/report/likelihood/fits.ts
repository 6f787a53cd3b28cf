// The tables that compare numbers of classes.

import { min } from "d3-array";
import { criterionNames } from "../../../wasm/likelihood/recipe.ts";
import type { LikelihoodFit, RankedCriterion } from "../../../wasm/likelihood/result.ts";
import { deciding } from "../../../wasm/likelihood/result.ts";
import { distinct, limitPercent, type Text } from "../../../wasm/text.ts";
import { entropyFormat } from "../../numbers.ts";
import { adjustedNote, isWeighted } from "../design/words.ts";
import type { Cell, ReportTable } from "../table.ts";
import { type Fit, kColumn, type Measure, tableOf } from "./measures.ts";
import type { LikelihoodResult } from "./result.ts";
import { dissent, testMeasures } from "./tests.ts";

const criterionTips: Record<keyof typeof criterionNames, Text> = {
  bic: {
    en: "Bayesian information criterion: −2 log-likelihood + p ln N. The usual choice. Smaller is better.",
    zh: "贝叶斯信息准则：−2 对数似然 + p ln N。最常用，越小越好。",
  },
  abic: {
    en: "Sample-size adjusted BIC. It allows more classes than BIC does. Smaller is better.",
    zh: "样本量校正的 BIC，倾向于比 BIC 更多的类别。越小越好。",
  },
  aic: {
    en: "Akaike's information criterion. It tends to choose too many classes. Smaller is better.",
    zh: "赤池信息准则，往往会选出过多的类别。越小越好。",
  },
  caic: {
    en: "Consistent AIC: BIC + p, a little stricter than BIC. Smaller is better.",
    zh: "一致性 AIC：BIC + p，比 BIC 略严格。越小越好。",
  },
  icl: {
    en: "Integrated completed likelihood: BIC with a penalty for classes that overlap. Smaller is better.",
    zh: "整合完全似然准则：在 BIC 基础上对类别重叠加以惩罚。越小越好。",
  },
};

const unadjustedBic: Measure = {
  label: { en: "Unadjusted BIC", zh: "未校正 BIC" },
  format: { decimals: 1 },
  detail: true,
  tip: {
    en: "As Mplus prints it. Under weights it finds too many classes.",
    zh: "即 Mplus 输出的 BIC。加权时它会选出过多的类别。",
  },
  of: ({ bic }) => bic,
};

function criteria({ best, fits, recipe, design }: LikelihoodResult): Measure[] {
  const ranked = (name: RankedCriterion) => ({
    format: { decimals: 1 },
    detail: fits.length > 1 && name !== recipe.criterion,
    of: (fit: Fit): Cell => ({
      value: deciding(fit)[name],
      ...(best[name] === fit.k && fits.length > 1 && { mark: "best" }),
    }),
  });
  const nagin = { group: { en: "Nagin's BIC", zh: "Nagin BIC" }, better: "higher" } as const;
  const usual = (Object.keys(criterionNames) as (keyof typeof criterionNames)[]).map((name) => ({
    label: criterionNames[name],
    group: isWeighted(design)
      ? { en: "Criteria, adjusted for the weights", zh: "信息准则（按权重校正）" }
      : { en: "Information criteria", zh: "信息准则" },
    better: "lower" as const,
    tip: criterionTips[name],
    ...ranked(name),
  }));
  if (isWeighted(design)) return [...usual, unadjustedBic];
  return [
    ...usual,
    {
      label: { en: "Subjects", zh: "按个体" },
      tip: {
        en: "BIC as PROC TRAJ and Stata's traj print it: log-likelihood − (p/2) ln N. Larger is better.",
        zh: "PROC TRAJ 和 Stata traj 输出的 BIC：对数似然 − (p/2) ln N。越大越好。",
      },
      ...nagin,
      ...ranked("naginBic"),
    },
    {
      label: { en: "Obs.", zh: "按观测" },
      tip: {
        en: "The same, with the number of observations in place of N. Larger is better.",
        zh: "同前，但以观测数代替 N。越大越好。",
      },
      ...nagin,
      ...ranked("naginBicObservations"),
    },
  ];
}

const flagged = (value: number | undefined, adequate: boolean, tip: Text): Cell =>
  value === undefined ? null : { value, ...(!adequate && { mark: "warning", tip }) };

function quality({ leastShare, leastPosterior }: LikelihoodResult): Measure[] {
  const least = limitPercent(leastShare);
  return [
    {
      label: { en: "Entropy", zh: "熵" },
      format: entropyFormat(3),
      better: "higher",
      tip: {
        en: "How clearly subjects fall into classes, from 0 to 1. Above 0.8 is good. It does not choose the number of classes.",
        zh: "个体归类的清晰程度，取值 0～1，高于 0.8 为好。不用于确定类别数。",
      },
      of: ({ entropy }) => entropy ?? "",
    },
    {
      label: { en: "Smallest class", zh: "最小类 占比" },
      format: { leastShare },
      tip: {
        en: `The estimated share of the smallest class. Below ${least}, a class is small.`,
        zh: `最小类别的估计占比，低于 ${least} 即为小类别。`,
      },
      of: ({ classes, adequate }) =>
        flagged(
          min(classes, ({ share, peakShare = share }) => peakShare),
          adequate.size,
          { en: `Below ${least}`, zh: `低于 ${least}` },
        ),
    },
    {
      label: { en: "Lowest AvePP", zh: "最低 AvePP" },
      format: { decimals: 2, limits: [leastPosterior] },
      tip: {
        en: `The lowest of the classes' average posterior probabilities. It should be at least ${leastPosterior}.`,
        zh: `各类平均后验概率中的最小值，应不低于 ${leastPosterior}。`,
      },
      of: ({ classes, adequate }) =>
        classes.some(({ averagePosterior }) => averagePosterior === null)
          ? { value: null, mark: "warning", tip: { en: "A class has no subjects", zh: "有一类没有任何个体" } }
          : flagged(
              min(classes, ({ averagePosterior }) => averagePosterior ?? 0),
              adequate.posterior,
              { en: `Below ${leastPosterior}`, zh: `低于 ${leastPosterior}` },
            ),
    },
  ];
}

export const objections: Record<NonNullable<Fit["objection"]>, Text> = {
  unconverged: { en: "Did not converge", zh: "未收敛" },
  small: { en: "A class is too small", zh: "有类别过小" },
  handful: { en: "Only adds unusual subjects", zh: "仅多出异常个体" },
  posterior: { en: "Uncertain classes", zh: "分类不确定" },
  slices: { en: "Only slices a class", zh: "仅切分已有类别" },
};

/** Shown only where the recommended fit is not the criterion's own best. */
const passedOver = ({ best, recipe, recommended }: LikelihoodResult): Measure[] =>
  (best[recipe.criterion] ?? recommended) === recommended
    ? []
    : [
        {
          label: { en: "Passed over", zh: "未被推荐的原因" },
          of: ({ objection }) => (objection ? objections[objection] : ""),
        },
      ];

export function fitTable(result: LikelihoodResult): ReportTable {
  const { fits } = result;
  const unconverged = fits.filter(({ converged }) => !converged).map(({ k }) => k);
  const failed = {
    en: `Did not converge: k = ${unconverged.join(", ")}.`,
    zh: `未收敛：k = ${unconverged.join("、")}。`,
  };
  const measures: Measure[] = [
    kColumn,
    {
      label: { en: "Log-likelihood", zh: "对数似然" },
      detail: fits.length > 1,
      format: { decimals: 2 },
      of: ({ logLik, converged }) => ({
        value: logLik,
        ...(!converged && { mark: "warning", tip: { en: "Did not converge", zh: "未收敛" } }),
      }),
    },
    {
      label: { en: "Par.", zh: "参数" },
      detail: fits.length > 1,
      format: "integer",
      tip: { en: "The number of free parameters, p.", zh: "自由参数个数 p。" },
      of: ({ parameters }) => parameters,
    },
    ...criteria(result),
    ...testMeasures(result),
    ...(fits.some(({ k }) => k > 1) ? quality(result) : []),
    ...passedOver(result),
  ];
  const key = {
    en: "↓ Smaller is better; ↑ larger is better. Each criterion's best is marked. AvePP: average posterior probability.",
    zh: "↓ 越小越好；↑ 越大越好。各准则的最优值已标出。AvePP：平均后验概率。",
  };
  const notes = [
    ...(fits.length > 1
      ? [key, { en: "Par.: free parameters.", zh: "参数：自由参数个数。", detail: true as const }]
      : []),
    ...adjustedNote(result.design),
    ...(unconverged.length > 0 ? [failed] : []),
    ...dissent(result),
    ...distinct(fits.flatMap(({ untested }) => Object.values(untested ?? {}))),
  ];
  return tableOf("fits", { en: "Model fit", zh: "模型拟合指标" }, measures, result, notes);
}

const strengths: Record<NonNullable<LikelihoodFit["evidence"]>["strength"], Text> = {
  none: { en: "None: fewer classes fit better", zh: "无：类别更少的模型更优" },
  weak: { en: "Weak", zh: "弱" },
  moderate: { en: "Moderate", zh: "中等" },
  strong: { en: "Strong", zh: "强" },
  veryStrong: { en: "Very strong", zh: "很强" },
};

export function evidenceTable(result: LikelihoodResult): ReportTable {
  const [name, { weights }] = [criterionNames[result.recipe.criterion], result.verdicts[result.recipe.criterion]];
  const starts = { en: "Random starts", zh: "随机初始值" };
  const byMean: Measure = {
    label: { en: "By mean BIC", zh: "按平均 BIC 的概率" },
    format: { decimals: 3 },
    tip: {
      en: "The probability of this k from the mean BIC of all its mixes of degrees.",
      zh: "根据该 k 下所有阶数组合的平均 BIC 得到的概率。",
    },
    of: ({ meanProbability }) => meanProbability ?? null,
  };
  const measures: Measure[] = [
    kColumn,
    {
      label: "2ΔBIC",
      format: { decimals: 1 },
      tip: {
        en: "Twice the gain in Nagin's BIC over one class fewer: about twice the log Bayes factor.",
        zh: "相对于少一类的模型，Nagin BIC 增量的两倍，约等于对数贝叶斯因子的两倍。",
      },
      of: ({ evidence }) => evidence?.value ?? "",
    },
    {
      label: { en: "Evidence over k − 1", zh: "优于 k − 1 的证据" },
      of: ({ evidence }) => (evidence ? strengths[evidence.strength] : ""),
    },
    {
      label: { en: "Probability", zh: "模型概率" },
      format: { decimals: 3 },
      tip: {
        en: `That this k is the right one among the fits that can be recommended, from ${name}.`,
        zh: `根据 ${name}，该 k 在可供推荐的模型中为正确类别数的概率。`,
      },
      of: (fit) =>
        fit.objection ? { value: null, tip: objections[fit.objection] } : (weights[result.fits.indexOf(fit)] ?? null),
    },
    // It is taken over every fit, and so would contradict a recommendation that passes one over.
    ...(result.fits.some((fit) => "meanProbability" in fit) && result.best.bic === result.recommended ? [byMean] : []),
    { label: { en: "Run", zh: "总数" }, group: starts, format: "integer", of: (fit) => fit.starts.run },
    {
      label: { en: "Finished", zh: "迭代至收敛" },
      group: starts,
      format: "integer",
      tip: {
        en: "Starts race for a few steps, and the most promising are run to the end.",
        zh: "各初始值先迭代几步，其中最有希望的才迭代至收敛。",
      },
      of: (fit) => fit.starts.finished,
    },
    {
      label: { en: "At the best", zh: "达到最优" },
      group: starts,
      format: "integer",
      tip: {
        en: "Starts that reached the best log-likelihood. Two or more suggest that it is the global optimum.",
        zh: "达到最优对数似然的初始值个数。不少于两个时，较可能是全局最优。",
      },
      of: (fit) => fit.starts.reachedBest,
    },
  ];
  const dash = {
    en: "A fit whose classes rule it out has no probability, however strong its evidence.",
    zh: "因其类别不符合要求而不被推荐的模型，无论证据多强，均不计算模型概率。",
  };
  const scale = {
    en: "2ΔBIC under 2 is weak evidence, up to 6 moderate, up to 10 strong, and above that very strong.",
    zh: "2ΔBIC 小于 2 为弱证据，2～6 为中等，6～10 为强，大于 10 为很强。",
  };
  return tableOf("evidence", { en: "Evidence for each number of classes", zh: "各类别数的证据" }, measures, result, [
    scale,
    ...(result.fits.some(({ objection }) => objection) ? [dash] : []),
  ]);
}
