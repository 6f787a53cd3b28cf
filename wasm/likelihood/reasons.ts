// The recommendation in words.
import { classesIn, listOf, type Notice, percent, type Text } from "../text.ts";
import { leastPosterior } from "./fit.ts";
import { type Criterion, criterionNames } from "./recipe.ts";
import type { Choice, LikelihoodFit } from "./result.ts";

interface Situation extends Choice {
  fits: LikelihoodFit[];
  criterion: Criterion;
  recommended: LikelihoodFit | undefined;
  /** Whether the fit that would have been recommended has a variance on its floor. */
  collapsed: boolean;
}

function rules({ leastShare }: Choice): Text {
  return {
    en: `every class holds at least ${percent(leastShare)} of the subjects and has an average posterior of at least ${leastPosterior}`,
    zh: `每类占比不低于 ${percent(leastShare)}、平均后验概率不低于 ${leastPosterior}`,
  };
}

function verdict(situation: Situation): Notice {
  const { fits, criterion, recommended, collapsed } = situation;
  const rule = rules(situation);
  if (collapsed)
    return {
      code: "none-collapsed",
      en: "No number of classes is recommended: the subjects of one class lie exactly on its curve, so the criteria cannot compare these fits. Treat those subjects as a group of their own and leave them out, or use a shared residual variance, or a censored or zero-inflated family.",
      zh: "无法推荐类别数：有一类的个体恰好落在其曲线上，信息准则无法比较这些模型。可将这些个体单独作为一组而不纳入拟合，或改用各类相同的残差方差、删失正态或零膨胀分布。",
    };
  if (!recommended)
    return {
      code: "none-adequate",
      en: `No number of classes is recommended: there is no converged fit in which ${rule.en}. Try fewer classes.`,
      zh: `无法推荐类别数：没有一个收敛的模型满足${rule.zh}。请尝试更少的类别。`,
    };
  const { k } = recommended;
  if (fits.length === 1)
    return {
      code: "only-fit",
      en: `Only the model with ${classesIn(k).en} was fitted, so there is nothing to compare it with.`,
      zh: `只拟合了 ${k} 类模型，没有可比较的对象。`,
    };
  return {
    code: "recommended",
    en: `${classesIn(k).en} ${k === 1 ? "is" : "are"} recommended: this fit has the lowest ${criterionNames[criterion]} of those in which ${rule.en}.`,
    zh: `推荐 ${k} 个类别：在${rule.zh} 的模型中，它的 ${criterionNames[criterion]} 最低。`,
  };
}

function passedOver({ fits, criterion, recommended, best, leastShare }: Situation): Notice[] {
  const rival = fits.find(({ k }) => k === best[criterion]);
  if (!rival || !recommended || rival.k === recommended.k) return [];
  const flaw = rival.adequate.size
    ? { en: `an average posterior below ${leastPosterior}`, zh: `平均后验概率低于 ${leastPosterior}` }
    : { en: `less than ${percent(leastShare)} of the subjects`, zh: `占比不足 ${percent(leastShare)}` };
  return [
    {
      code: "passed-over",
      en: `${criterionNames[criterion]} alone prefers ${classesIn(rival.k).en}, but one of them has ${flaw.en}.`,
      zh: `单看 ${criterionNames[criterion]} 应选 ${rival.k} 类，但其中有一类${flaw.zh}。`,
    },
  ];
}

function disagreement({ criterion, best }: Situation): Notice[] {
  const others = (Object.keys(criterionNames) as (keyof typeof criterionNames)[]).filter(
    (name) => best[name] !== best[criterion],
  );
  if (others.length === 0) return [];
  const votes = listOf(
    others.map((name) => ({
      en: `${criterionNames[name]} prefers ${best[name]}`,
      zh: `${criterionNames[name]} 支持 ${best[name]} 类`,
    })),
  );
  return [
    { code: "criteria-disagree", en: `The criteria disagree: ${votes.en}.`, zh: `各准则意见不一：${votes.zh}。` },
  ];
}

function atTheEdge({ fits, recommended }: Situation): Notice[] {
  if (fits.length < 2 || recommended?.k !== fits.at(-1)?.k) return [];
  return [
    {
      code: "largest-tried",
      en: "That is the largest number tried; more classes may fit better still.",
      zh: "这已是所尝试的最大类别数，更多的类别可能拟合得更好。",
    },
  ];
}

export const reasonsFor = (situation: Situation): Notice[] => [
  verdict(situation),
  ...passedOver(situation),
  ...atTheEdge(situation),
  ...disagreement(situation),
];
