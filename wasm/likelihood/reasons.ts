// The recommendation in words.
import { type Doubt, type Recommendation, realClasses, type Standards } from "../result.ts";
import { contentsOf, edgeDoubts, unusualCount, unusualIn, unusualNotices } from "../standards.ts";
import { classesIn, limitPercent, listOf, type Notice, type Text, wholePercent } from "../text.ts";
import { type Criterion, criterionNames } from "./recipe.ts";
import type { Choice, LikelihoodFit } from "./result.ts";

type Compared = Choice & { fits: LikelihoodFit[]; ids: string[] };

interface Situation extends Compared {
  criterion: Criterion;
  recommended: LikelihoodFit | undefined;
  /** The criterion's own favourite. */
  favourite: LikelihoodFit | undefined;
}

export function rules({ leastShare, leastPosterior, fits }: Standards & Pick<Compared, "fits">): Text {
  const apart = fits.some(({ objection }) => objection === "slices")
    ? { en: " is more than a slice of another,", zh: "都不只是其他类别的一段，且" }
    : { en: "", zh: "" };
  return {
    en: `every class${apart.en} holds at least ${limitPercent(leastShare)} of the subjects and has an average posterior of at least ${leastPosterior}`,
    zh: `每类${apart.zh}占比不低于 ${limitPercent(leastShare)}、平均后验概率不低于 ${leastPosterior}`,
  };
}

function verdict(situation: Situation): Notice {
  const { fits, criterion, recommended, verdicts } = situation;
  const rule = rules(situation);
  if (verdicts[criterion].collapsed)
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
  const [name, contents] = [criterionNames[criterion], contentsOf(recommended)];
  const grounds = recommended.adequate.size
    ? {
        en: `this fit has the lowest ${name} of those in which ${rule.en}`,
        zh: `在${rule.zh} 的模型中，它的 ${name} 最低`,
      }
    : {
        en: `this fit has the lowest ${name} of those that are sound, and is far better than those that do without a small class`,
        zh: `在可靠的模型中，它的 ${name} 最低，且远优于不含小类别的模型`,
      };
  return {
    code: "recommended",
    en: `${contents.en} ${k === 1 ? "is" : "are"} recommended: ${grounds.en}.`,
    zh: `推荐 ${contents.zh}：${grounds.zh}。`,
  };
}

/** What follows "BIC prefers 5 classes, but". */
export function objectionTo(
  { objection }: Pick<LikelihoodFit, "objection">,
  { leastShare, leastPosterior }: Standards,
): Text | undefined {
  const words = {
    unconverged: { en: "that fit did not converge", zh: "该模型未收敛" },
    small: {
      en: `one of them has less than ${limitPercent(leastShare)} of the subjects`,
      zh: `其中有一类占比不足 ${limitPercent(leastShare)}`,
    },
    handful: {
      en: "the extra ones are only a handful of unusual subjects",
      zh: "多出的类别只是极少数异常个体",
    },
    posterior: {
      en: `one of them has an average posterior below ${leastPosterior}`,
      zh: `其中有一类平均后验概率低于 ${leastPosterior}`,
    },
    slices: { en: "the extra ones only cut a class into slices", zh: "多出的类别只是把一个类别切成了几段" },
  };
  return objection && words[objection];
}

function passedOver(situation: Situation): Notice[] {
  const { criterion, recommended, favourite } = situation;
  const flaw = recommended && favourite && objectionTo(favourite, situation);
  if (!flaw) return [];
  return [
    {
      code: "passed-over",
      en: `${criterionNames[criterion]} alone prefers ${classesIn(favourite.k).en}, but ${flaw.en}.`,
      zh: `单看 ${criterionNames[criterion]} 应选 ${favourite.k} 类，但${flaw.zh}。`,
    },
  ];
}

/** The fit whose handfuls matter: the criterion's own favourite, or else the recommended one. */
export const unusualFit = ({ fits, best, verdicts }: Compared, criterion: Criterion): LikelihoodFit | undefined =>
  [best[criterion], verdicts[criterion].k]
    .flatMap((count) => fits.filter(({ k, objection = "handful" }) => k === count && objection === "handful"))
    .find((fit) => realClasses(fit) < fit.k);

function unusual(situation: Situation): Notice[] {
  const fit = unusualFit(situation, situation.criterion);
  return unusualNotices(situation.withoutUnusual?.ids ?? (fit ? unusualIn(fit, situation.ids) : []));
}

/** It is a doubt only if they change the number of classes. */
function withoutThem({ withoutUnusual, criterion, recommended }: Situation): Doubt[] {
  const shares = withoutUnusual?.shares[criterion] ?? [];
  if (!withoutUnusual || !recommended || shares.length === 0) return [];
  const [them, classes] = [unusualCount(withoutUnusual.ids.length), classesIn(shares.length)];
  if (shares.length === realClasses(recommended))
    return [
      {
        code: "unusual-harmless",
        en: `Without the ${them.en}, the same model also finds ${classes.en}.`,
        zh: `剔除这 ${them.zh}后，同一模型仍得到 ${classes.zh}。`,
      },
    ];
  const listed = listOf(shares.map(wholePercent), shares.length);
  const sizes = shares.length > 1 ? { en: ` (${listed.en})`, zh: `（${listed.zh}）` } : { en: "", zh: "" };
  return [
    {
      code: "unusual-distort",
      en: `Without the ${them.en}, the same model finds ${classes.en}${sizes.en} instead. Correct the values, or leave them out and fit again.`,
      zh: `剔除这 ${them.zh}后，同一模型得到的是 ${classes.zh}${sizes.zh}。请更正其取值，或剔除后重新拟合。`,
      leaveOut: withoutUnusual.ids,
    },
  ];
}

function disagreement({ criterion, best, recommended }: Situation): Notice[] {
  const others = (Object.keys(criterionNames) as (keyof typeof criterionNames)[]).filter(
    (name) => best[name] !== best[criterion] && best[name] !== recommended?.k,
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

/** A fit that the engine lost might have been the best. */
function lostFits(fits: LikelihoodFit[]): Doubt[] {
  const faultIn = ({ notices }: LikelihoodFit) => notices.find(({ code }) => code === "memory" || code === "crashed");
  const lost = fits.filter(faultIn);
  const fault = lost.length > 0 && faultIn(lost[0]);
  if (!fault) return [];
  const counts = listOf(lost.map(({ k }) => k));
  return [
    {
      code: "fits-lost",
      en: `No fit was made for k = ${counts.en}, so the numbers of classes are not fully compared. ${fault.en}`,
      zh: `k = ${counts.zh} 的模型未能拟合，因此类别数的比较并不完整。${fault.zh}`,
    },
  ];
}

function doubtsIn({ fits, recommended, verdicts, criterion, ids }: Situation): Doubt[] {
  if (!recommended) return lostFits(fits);
  const own = recommended.notices.filter(({ code }) => ["curve-strays", "events-before-entry"].includes(code));
  return [...lostFits(fits), ...edgeDoubts(recommended.k, fits, verdicts[criterion].wider, ids.length), ...own];
}

export function recommendation(compared: Compared, criterion: Criterion): Required<Recommendation> {
  const { k } = compared.verdicts[criterion];
  const [recommended, favourite] = [k, compared.best[criterion]].map((count) =>
    compared.fits.find((fit) => fit.k === count),
  );
  const situation = { ...compared, criterion, recommended, favourite };
  const [doubts, weighed] = [doubtsIn(situation), withoutThem(situation)];
  const reasons = [
    verdict(situation),
    ...passedOver(situation),
    ...unusual(situation),
    ...weighed,
    ...doubts,
    ...disagreement(situation),
  ].map(({ code, en, zh }) => ({ code, en, zh }));
  return { recommended: k, reasons, doubts: [...weighed.filter(({ leaveOut }) => leaveOut), ...doubts] };
}
