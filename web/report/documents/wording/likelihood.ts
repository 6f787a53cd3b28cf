// The methods text that all likelihood methods share: estimation, and the choice of k.

import { finishedFit } from "../../../../wasm/result.ts";
import { limitPercent, type Text } from "../../../../wasm/text.ts";
import { adjustedNote } from "../../design/words.ts";
import type { LikelihoodResult } from "../../likelihood/result.ts";
import { allOf, count, counted, rangeOf, sentences, software } from "../../phrases.ts";
import { cite } from "../references.ts";
import { designEstimationWords } from "./design.ts";

const criterionWords = {
  bic: { en: "Bayesian information criterion (BIC)", zh: "贝叶斯信息准则（BIC）" },
  abic: { en: "sample-size adjusted BIC (aBIC)", zh: "样本量校正 BIC（aBIC）" },
  aic: { en: "Akaike information criterion (AIC)", zh: "赤池信息准则（AIC）" },
};

const criterionSources = { bic: cite("schwarz1978"), abic: cite("sclove1987"), aic: cite("akaike1974") };

export const missingWords: Text = {
  en: "All available observations were used without imputation, which assumes that values are missing at random.",
  zh: "在随机缺失假设下利用全部可用观测，未作填补。",
};

export function startsWords({ fits }: Pick<LikelihoodResult, "fits">, k: number): Text {
  const fit = finishedFit({ fits }, k);
  if (!fit) return { en: "The reported model could not be fitted.", zh: "所报告的模型未能拟合。" };
  const { run, finished, reachedBest } = fit.starts;
  return sentences(
    {
      en: `For the reported model, ${counted(run, "set")} of starting values ${run === 1 ? "was" : "were"} tried, ${count(finished)} ${finished === 1 ? "was" : "were"} run to the end, and ${count(reachedBest)} reached the best log-likelihood.`,
      zh: `所报告的模型共尝试 ${count(run)} 组初始值，其中 ${count(finished)} 组迭代至结束，${count(reachedBest)} 组达到最优对数似然值。`,
    },
    !fit.converged && unconvergedWords,
  );
}

export const estimationWords = (
  result: Pick<LikelihoodResult, "fits" | "design" | "notices"> & { recipe: { seed: number } },
  k: number,
  missing = missingWords,
): Text =>
  sentences(
    result.design
      ? designEstimationWords(
          result.design,
          result.recipe.seed,
          result.notices.some(({ code }) => code === "stratum-with-one-cluster"),
        )
      : {
          en: `Parameters were estimated by maximum likelihood in ${software} (random seed ${result.recipe.seed}), with standard errors from the observed information matrix.`,
          zh: `使用 ${software} 以极大似然法估计参数（随机种子为 ${result.recipe.seed}），标准误由观测信息矩阵求得。`,
        },
    missing,
    startsWords(result, k),
  );

/** Says so when the reported k is not the one that the rule gives. */
export function verdictWords(recommended: number | null, k: number): Text {
  if (k === recommended) return { en: `This gave k = ${k}.`, zh: `据此选定 k = ${k}。` };
  const rule =
    recommended === null
      ? { en: "No model met this rule", zh: "没有模型符合上述规则" }
      : { en: `This rule gave k = ${recommended}`, zh: `按此规则应取 k = ${recommended}` };
  return {
    en: `${rule.en}; k = ${k} is reported instead [give the reason].`,
    zh: `${rule.zh}，本文报告的是 k = ${k}【请说明理由】。`,
  };
}

export function testWords({ fits, recipe }: LikelihoodResult): Text | false {
  const early = fits.some(({ blrt }) => blrt?.stoppedEarly);
  const tests = [
    fits.some(({ vlmr }) => vlmr) && {
      en: `the Vuong-Lo-Mendell-Rubin test with its Lo-Mendell-Rubin adjustment${cite("lo2001")}`,
      zh: `Vuong-Lo-Mendell-Rubin 检验及其 Lo-Mendell-Rubin 校正${cite("lo2001")}`,
    },
    fits.some(({ blrt }) => blrt?.finished) && {
      en: `the parametric bootstrap likelihood ratio test${cite("nylund2007")} (${recipe.replicates} replicates${early ? ", or fewer once p could no longer fall below 0.05" : ""})`,
      zh: `参数 Bootstrap 似然比检验${cite("nylund2007")}（重抽样 ${recipe.replicates} 次${early ? "，当 P 值已不可能低于 0.05 时提前终止" : ""}）`,
    },
  ].filter((test) => test !== false);
  const named = allOf(tests);
  return (
    tests.length > 0 && {
      en: `Models with k and k − 1 classes were also compared by ${named.en}.`,
      zh: `另采用 ${named.zh}比较 k 类与 k − 1 类模型。`.replace(/ (?=参数)/, ""),
    }
  );
}

export const smallClassWords: Text = {
  en: "A smaller class was accepted only if it lowered the BIC by more than 10, and either stood clearly apart (an average posterior probability of at least 0.95) or accompanied larger classes that no simpler model showed.",
  zh: "占比更小的类别仅在使 BIC 降低 10 以上，且与其他类别区分明显（平均后验概率不低于 0.95）或同时分出了更简单的模型未能显示的较大类别时，才予以接受。",
};

export function choiceWords(result: LikelihoodResult, k: number): Text {
  const { fits, recipe, leastShare, leastPosterior, strictShare, recommended } = result;
  if (fits.length === 1)
    return sentences({ en: `The number of classes was set to ${k}.`, zh: `类别数设定为 ${k}。` }, testWords(result));
  const [tried, criterion] = [rangeOf(fits.map((fit) => fit.k)), criterionWords[recipe.criterion]];
  const least = limitPercent(leastShare);
  return sentences(
    {
      en: `Models with ${tried.en} classes were fitted. The rule for the number of classes, k, was the lowest ${criterion.en}${criterionSources[recipe.criterion]} among the converged models in which every class held at least ${least} of the subjects and had an average posterior probability of at least ${leastPosterior}.`,
      zh: `依次拟合 ${tried.zh} 类模型。类别数 k 的选择规则为：在已收敛、各类别占比均不低于 ${least} 且平均后验概率均不低于 ${leastPosterior} 的模型中，取${criterion.zh}${criterionSources[recipe.criterion]}最小者。`,
    },
    ...adjustedNote(result.design),
    !strictShare && smallClassWords,
    verdictWords(recommended, k),
    testWords(result),
  );
}

export const unconvergedWords: Text = { en: "This model did not converge.", zh: "该模型未收敛。" };

export const assignmentWords: Text = {
  en: `Each subject was assigned to the class with the highest posterior probability. Classification was judged by the entropy, the average posterior probabilities and the odds of correct classification${cite("nagin2005")}.`,
  zh: `按最大后验概率将个体归入相应类别，并以熵、平均后验概率和正确分类优势评价分类质量${cite("nagin2005")}。`,
};
