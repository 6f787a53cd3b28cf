// The methods and the findings of dual trajectories.
import { greatest } from "d3-array";
import { type DualResult, pairOf, samePair } from "../../../../wasm/dual/result.ts";
import { pairWords } from "../../../../wasm/dual/words.ts";
import type { GrowthResult } from "../../../../wasm/growth/result.ts";
import { criterionNames } from "../../../../wasm/likelihood/recipe.ts";
import { distinct, limitPercent, type Text } from "../../../../wasm/text.ts";
import { formatNumber } from "../../../numbers.ts";
import { adjustedNote } from "../../design/words.ts";
import { independenceWords, withinPairsWords } from "../../dual/association.ts";
import { marginOf, searchOf, sideOf } from "../../dual/sides.ts";
import { allOf, count, plain, quoted, rangeOf, sentences } from "../../phrases.ts";
import type { Chosen } from "../../presenter.ts";
import { see } from "../pointers.ts";
import { cite } from "../references.ts";
import { covariateWords, curveWords, distributionWords, randomWords, varianceWords } from "./growth.ts";
import { assignmentWords, estimationWords, smallClassWords, testWords, unconvergedWords } from "./likelihood.ts";
import { checksWords, scrutinyFindings, selectionWords } from "./scrutiny.ts";

/** With the names in quotation marks, so that labels take their place. */
const inProse = (result: DualResult): DualResult => {
  const outcomes = result.coding.outcomes.map((outcome) => ({ ...outcome, name: quoted(outcome.name).en }));
  return { ...result, coding: { ...result.coding, outcomes } };
};

const tight = ({ en, zh }: Text): Text => ({ en, zh: zh.replace(/ ?(“[^”]*”) ?/g, "$1") });

function periodOf({ times }: GrowthResult): Text {
  const [from, to] = [times[0], times[times.length - 1]].map(plain);
  return { en: `from ${from} to ${to}`, zh: `${from}～${to}` };
}

function outcomeWords(result: DualResult, at: number): Text {
  const own = marginOf(result, at);
  const [period, other] = [at, 1 - at].map((each) => periodOf(result.outcomes[each]));
  return sentences(
    distributionWords(own),
    period.en !== other.en && { en: `Its times ran ${period.en}.`, zh: `其时间范围为 ${period.zh}。` },
    selectionWords(own),
    curveWords(own, own.fits[0].k),
    randomWords(own),
    varianceWords(own),
    covariateWords(own),
  );
}

export function pairChoiceWords(result: DualResult): Text {
  const { grid, recipe, recommendedPair, leastShare, leastPosterior, coding } = inProse(result);
  const reported = pairWords(pairOf(result), coding);
  if (grid.length === 1)
    return tight({ en: `The model was set to ${reported.en}.`, zh: `模型设定为 ${reported.zh}。` });
  const tried = allOf(
    result.outcomes.map(({ fits }, at) => {
      const [counts, { name }] = [rangeOf(fits.map(({ k }) => k)), coding.outcomes[at]];
      return { en: `${counts.en} classes for ${name}`, zh: `${name} ${counts.zh} 类` };
    }),
  );
  const [criterion, least] = [criterionNames[recipe.criterion], limitPercent(leastShare)];
  const gave = recommendedPair && pairWords(recommendedPair, coding);
  const outcome = gave
    ? { en: `This gave ${gave.en}`, zh: `据此选定 ${gave.zh}` }
    : { en: "No model met this rule", zh: "没有模型符合上述规则" };
  const instead = !samePair(recommendedPair, pairOf(result));
  return tight(
    sentences(
      {
        en: `Each outcome was first fitted on its own, with ${tried.en}. Then ${grid.length} joint models were fitted around the two best numbers. The rule, alone and jointly, was the lowest ${criterion} among the converged models in which every class held at least ${least} of the subjects and had an average posterior probability of at least ${leastPosterior}.`,
        zh: `先分别单独拟合各结局（${tried.zh}），再在两个最优类别数附近拟合 ${grid.length} 个联合模型。单独拟合与联合拟合的选择规则相同：在已收敛、各类别占比均不低于 ${least} 且平均后验概率均不低于 ${leastPosterior} 的模型中，取 ${criterion} 最小者。`,
      },
      ...adjustedNote(result.design),
      !result.strictShare && smallClassWords,
      instead
        ? {
            en: `${outcome.en}; the model with ${reported.en} is reported instead [give the reason].`,
            zh: `${outcome.zh}，本文报告的是 ${reported.zh}的模型【请说明理由】。`,
          }
        : { en: `${outcome.en}.`, zh: `${outcome.zh}。` },
      testWords(searchOf(result, 0)),
    ),
  );
}

export function dualWords(result: DualResult): Text[] {
  const [a, b] = result.coding.outcomes.map(({ name }) => quoted(name).en);
  const lacking = result.subjects - result.withBoth;
  const corrected = result.design
    ? {
        en: `, with Rao and Scott's first-order correction for the design${cite("rao1984")}`,
        zh: `（按抽样设计作 Rao-Scott 一阶校正${cite("rao1984")}）`,
      }
    : { en: "", zh: "" };
  return [
    sentences(
      {
        en: `Trajectory classes of ${a} and of ${b} were estimated together by a dual trajectory model${cite("nagin2001")}. Each outcome had classes of its own, every pair of classes had its own probability, and the outcomes were taken to be independent given the pair.`,
        zh: `采用双轨迹模型${cite("nagin2001")}同时估计${a}与${b}的轨迹类别。两个结局各有自己的类别，每种类别组合各有其概率，并假定在给定类别组合时两个结局相互独立。`,
      },
      lacking > 0 && {
        en: `Subjects with only one of the outcomes (n\u00a0=\u00a0${count(lacking)}) contributed through that one.`,
        zh: `只有一个结局的个体（n\u00a0=\u00a0${count(lacking)}）以该结局参与估计。`,
      },
    ),
    ...[0, 1].map((at) => outcomeWords(result, at)),
    sentences(
      estimationWords(result, result.fits[0].k),
      {
        en: "The joint search began from each outcome's own best solution.",
        zh: "联合模型的搜索以各结局单独拟合的最优解为起点。",
      },
      {
        en: `Confidence intervals of the joint and conditional probabilities were taken by the delta method on the arcsine scale or, within four standard errors of 0 or 1, from the profile likelihood. Independence of the two sets of classes was tested by a likelihood-ratio test${corrected.en}, and that of the outcomes within a pair of classes by a score test for a covariance between their levels.`,
        zh: `联合概率与条件概率的置信区间在反正弦尺度上用 delta 法求得；估计值距 0 或 1 不足 4 个标准误时，改用轮廓似然法。两组类别的独立性采用似然比检验${corrected.zh}；同一类别组合内两个结局的独立性，采用针对二者水平间协方差的得分检验。`,
      },
    ),
    sentences(
      pairChoiceWords(result),
      ...distinct(pairOf(result).map((k, at) => checksWords(searchOf(result, at), k))),
      assignmentWords,
    ),
  ];
}

export function validatedWords({ coding, recipe }: DualResult): Text {
  const name = quoted(coding.outcomes[recipe.classesOf - 1].name).en;
  return {
    en: `These checks concern the classes of ${name} in the joint model.`,
    zh: `上述验证针对联合模型中${name}的类别。`,
  };
}

export function comparedWords({ coding, recipe }: DualResult, refitted: boolean): Text {
  const name = quoted(coding.outcomes[recipe.classesOf - 1].name).en;
  return sentences(
    {
      en: `The classes compared were those of ${name}. For this, each subject was assigned by that outcome's visits alone, and subjects without any were left out.`,
      zh: `所比较的是${name}的类别；此时仅根据该结局自身的随访对个体归类，没有该结局随访的个体不参与比较。`,
    },
    refitted && {
      en: "The numbers of classes were not chosen again at the landmark, but taken over from the fit to all visits.",
      zh: "界标时点未重新选择类别数，而是沿用全部随访的拟合结果。",
    },
  );
}

function likeliestWords({ fits: [fit], coding }: DualResult): Text {
  const [a, b] = coding.outcomes.map(({ name }) => name);
  const each = allOf(
    fit.givenFirst.map((row, j) => {
      const most = greatest(row, ({ estimate }) => estimate) ?? row[0];
      const [p, lower, upper] = [most.estimate, most.lower, most.upper].map((value) => formatNumber(value, "percent"));
      const k = row.indexOf(most) + 1;
      return {
        en: `class ${k} given class ${j + 1}${j === 0 ? ` of ${a}` : ""} (${p}, 95% CI ${lower} to ${upper})`,
        zh: `类别 ${j + 1} 对应类别 ${k}（${p}，95% CI：${lower}～${upper}）`,
      };
    }),
  );
  const where = see("given-first", "pairs", "given-second");
  return {
    en: `The likeliest class of ${b} was ${each.en}${where}.`,
    zh: `已知${a}的类别时，${b}最可能的类别为：${each.zh}${where}。`,
  };
}

const following = (lead: Text, { en, zh }: Text): Text =>
  en ? { en: `${lead.en}, ${en[0].toLowerCase()}${en.slice(1)}`, zh: `${lead.zh}，${zh}` } : { en, zh };

/** `classWords` describes the classes of one outcome. */
export function dualFindings(chosen: Chosen<DualResult>, classWords: (side: Chosen<GrowthResult>) => Text): Text[] {
  const result = inProse(chosen.result);
  const { criterion } = result.recipe;
  const [fit] = result.fits;
  const [pair, value] = [
    pairWords(pairOf(result), result.coding),
    formatNumber((fit.adjusted ?? fit)[criterion], { decimals: 1 }),
  ];
  const where = see("fits", "fits-1", "fits-2");
  return [
    sentences(
      tight({
        en: `The joint model with ${pair.en} is reported; its ${criterionNames[criterion]} was ${value}${where}.`,
        zh: `${pair.zh}的联合模型，其 ${criterionNames[criterion]} 为 ${value}${where}。`,
      }),
      !fit.converged && unconvergedWords,
    ),
    ...result.coding.outcomes.map(({ name }, at) => {
      const side = sideOf(chosen, at);
      const alone = scrutinyFindings({ ...side, result: searchOf(chosen.result, at) });
      return sentences(
        following({ en: `For ${name}`, zh: `对于${name}` }, classWords(side)),
        following({ en: "With this outcome fitted on its own", zh: "单独拟合该结局时" }, alone),
      );
    }),
    tight(sentences(independenceWords(result), fit.independence && likeliestWords(result), withinPairsWords(result))),
  ];
}
