// The findings on the classes themselves, and what was said about the fit.

import { bisectLeft, extent, max, min, ticks } from "d3-array";
import type { ClusterFit } from "../../../../wasm/cluster/result.ts";
import { families } from "../../../../wasm/growth/families.ts";
import { isDual, isGrowth, isLikelihood, isTransition, isWaves } from "../../../../wasm/kinds.ts";
import { criterionNames } from "../../../../wasm/likelihood/recipe.ts";
import type { LikelihoodFit } from "../../../../wasm/likelihood/result.ts";
import { deciding } from "../../../../wasm/likelihood/result.ts";
import type { Result } from "../../../../wasm/methods.ts";
import { type ClassSummary, type Figure, type Fit, finishedFit } from "../../../../wasm/result.ts";
import { classesIn, distinct, type Text } from "../../../../wasm/text.ts";
import type { Comparison } from "../../../../wasm/validation/result.ts";
import { stabilityThresholds } from "../../../../wasm/validation/words.ts";
import type { Curve } from "../../../charts/curves.ts";
import { entropyFormat, formatNumber } from "../../../numbers.ts";
import { withUnit } from "../../derived-labels.ts";
import { isWeighted } from "../../design/words.ts";
import { seenCurves } from "../../growth/curves.ts";
import { curveMeanings } from "../../growth/words.ts";
import { namingOf } from "../../labels.ts";
import type { LikelihoodResult } from "../../likelihood/result.ts";
import { isNumbered } from "../../names.ts";
import { allOf, count, counted, type Perhaps, quoted, sentences, spanOf } from "../../phrases.ts";
import type { Chosen } from "../../presenter.ts";
import { groupWords } from "../../scrutiny/bands.ts";
import { reasonsOf } from "../../scrutiny/verdict.ts";
import { see } from "../pointers.ts";
import { timeText } from "./data.ts";
import { dualFindings } from "./dual.ts";
import { stateFindings } from "./findings/states.ts";
import { correlationWords, fitIndexWords } from "./growth.ts";
import { unconvergedWords } from "./likelihood.ts";

export type AnyFit = Fit & Partial<Omit<LikelihoodFit, "starts"> & Pick<ClusterFit, "silhouette">>;

export const fitOf = ({ result, k }: Pick<Chosen, "result" | "k">) =>
  (result.fits as AnyFit[]).find((fit) => fit.k === k);

const fixed = (value: Figure | undefined, decimals: number) => formatNumber(value, { decimals }).replace("-", "−");
const share = (value: Figure) => formatNumber(value, "percent");

const objections = {
  unconverged: { en: "did not converge", zh: "未收敛" },
  small: { en: "had a class that was too small", zh: "存在占比过小的类别" },
  handful: { en: "only set apart a few unusual subjects", zh: "只是分出了极少数异常个体" },
  posterior: { en: "classified subjects too uncertainly", zh: "分类的确定性不足" },
  slices: { en: "only cut a class into slices", zh: "只是把一个类别切成了几段" },
};

/** The criterion against those of the neighbouring fits, and why any better one was passed over. */
function criterionWords({ fits, recipe: { criterion } }: LikelihoodResult, fit: LikelihoodFit): Text {
  const of = (each: LikelihoodFit) => deciding(each)[criterion];
  const adjusted = fit.adjusted ? { en: "weight-adjusted ", zh: "权重校正" } : { en: "", zh: "" };
  const [name, value, where] = [criterionNames[criterion], of(fit), see("fits", "models-tried")];
  const scored = fits.filter((each) => of(each) !== null && each !== fit);
  const others = allOf(
    scored
      .filter(({ k }) => Math.abs(k - fit.k) === 1)
      .map((each) => ({
        en: `${fixed(of(each), 1)} with ${classesIn(each.k).en}`,
        zh: `${each.k} 类模型为 ${fixed(of(each), 1)}`,
      })),
  );
  const better = scored.filter((each) => value !== null && (of(each) as number) < value);
  return sentences(
    {
      en: `The ${adjusted.en}${name} was ${fixed(value, 1)} with ${classesIn(fit.k).en}${others.en && `, against ${others.en}`}${where}.`,
      zh: `${fit.k} 类模型的${adjusted.zh} ${name} 为 ${fixed(value, 1)}${others.zh && `，${others.zh.replace("、", "，")}`}${where}。`,
    },
    ...better.map((each) => {
      const why = each.objection && objections[each.objection];
      return (
        why && {
          en: `The model with ${classesIn(each.k).en} had a lower ${name}, but ${why.en}.`,
          zh: `${each.k} 类模型的 ${name} 更低，但${why.zh}。`,
        }
      );
    }),
  );
}

function qualityWords({ entropy, silhouette, classes = [] }: AnyFit, result: Result): Perhaps {
  if (typeof silhouette === "number")
    return {
      en: `The mean silhouette was ${fixed(silhouette, 2)}${see("fits")}.`,
      zh: `平均轮廓系数为 ${fixed(silhouette, 2)}${see("fits")}。`,
    };
  const range = spanOf(
    classes.map(({ averagePosterior }) => averagePosterior),
    "leastPosterior" in result ? [result.leastPosterior] : [],
  );
  const shown = formatNumber(entropy, entropyFormat(2));
  return (
    entropy !== undefined && {
      en: `The entropy was ${shown}, and the classes' average posterior probabilities were ${range.en}${see("adequacy")}.`,
      zh: `熵为 ${shown}，各类别的平均后验概率为 ${range.zh}${see("adequacy")}。`,
    }
  );
}

/** Two times between which every class was seen: the ends of the study, or round times just inside the classes'. */
function commonSpan(curves: Curve[]): [number, number] | undefined {
  const [start = 0, end = 0] = extent(curves[0]?.time ?? []);
  const from = max(curves, ({ observed }) => observed?.time.at(0)) ?? start;
  const to = min(curves, ({ observed }) => observed?.time.at(-1)) ?? end;
  const round = ticks(from, to, 10);
  const isRound = (time: number) => Number.isInteger(4 * time);
  // Irregular visits are pooled in bins, whose mean times lie a little inside the study's ends.
  const near = (seen: number, outer: number, inner: number) =>
    isRound(seen) ? seen : isRound(outer) && Math.abs(seen - outer) < (end - start) / 10 ? outer : inner;
  return from < to ? [near(from, start, round[0]), near(to, end, round[round.length - 1])] : undefined;
}

function valueAt({ time, mean }: Curve, at: number): number {
  const after = Math.min(time.length - 1, Math.max(1, bisectLeft(time, at)));
  const [from, to] = [mean[after - 1], mean[after]].map((value) => value ?? Number.NaN);
  return from + ((to - from) * (at - time[after - 1])) / (time[after] - time[after - 1]);
}

/** How each class's curve of an outcome changed over the same span of time. */
function changeWords({ result, k, study }: Chosen, at: number): { span: Text; each: Text[] } | undefined {
  const fit = isGrowth(result) && finishedFit(result, k);
  const curves = fit ? seenCurves(result, fit, study)[at] : [];
  const span = commonSpan(curves);
  if (!fit || !span) return undefined;
  const ends = curves.map((curve) => span.map((time) => valueAt(curve, time)));
  if (!ends.flat().every(Number.isFinite)) return undefined;

  const { time, outcomes } = result.coding;
  const naming = namingOf(result);
  const [least = 0, most = 0] = extent(ends.flat());
  const magnitude = Math.floor(Math.log10(most - least || Math.abs(most) || 1));
  const decimals = Math.min(8, Math.max(0, magnitude < 0 ? 1 - magnitude : 2 - magnitude));
  const { categories } = families[result.families[at]];
  const isShare = categories === "two";
  const each = ends.map((pair): Text => {
    const [from, to] = pair.map((value) => (isShare ? share(value) : fixed(value, decimals)));
    const last = withUnit(to, isShare ? undefined : naming.unit(outcomes[at].name));
    return { en: `from ${from} to ${last.en}`, zh: `由 ${from} 变为 ${last.zh}` };
  });
  const [from, to] = span.map((end) => timeText(result.coding, time.origin ? Math.round(end) : end));
  const unit = time.origin ? undefined : naming.unit(time.name);
  const [last, scale, name] = [withUnit(to, unit), quoted(time.name), quoted(outcomes[at].name)];
  const centre = curveMeanings(result).each[at];
  const outcome = { en: `${centre.en}${categories ? " of" : ""} ${name.en}`, zh: `${name.zh}${centre.zh}` };
  const bare = !unit && !time.origin;
  return {
    each,
    span: {
      en: `Between ${from} and ${last.en}${bare ? ` on ${scale.en}` : ""}, the estimated ${outcome.en} went`,
      zh: `${bare ? scale.zh : ""}从 ${from} 至 ${last.zh}，${outcome.zh}的估计值`,
    },
  };
}

// The leading figure of each method.
const leadingFigure = see("trajectories", "transitions", "profiles");

function smallWords(number: number, small: NonNullable<ClassSummary["small"]>): Text {
  const { en, zh } = {
    rare: { en: "was small, but stood clearly apart", zh: "人数较少，但与其他类别区分明显" },
    faint: { en: "was small, and should be read with caution", zh: "人数较少，应谨慎解释" },
    handful: {
      en: "held only a few unusual subjects, and is not interpreted",
      zh: "仅含极少数异常个体，不作解释",
    },
  }[small];
  return { en: `Class ${number} ${en}.`, zh: `类别 ${number} ${zh}。` };
}

function classWords(chosen: Chosen, { classes = [] }: AnyFit): Text {
  const changes = chosen.result.coding.outcomes.flatMap((_, at) => changeWords(chosen, at) ?? []);
  if (classes.length === 1)
    return sentences(
      ...changes.map(({ span, each: [own] }, at) => {
        const where = at === 0 ? leadingFigure : "";
        return { en: `${span.en} ${own.en}${where}.`, zh: `${span.zh}${own.zh}${where}。` };
      }),
    );
  const group = groupWords(chosen.result);
  const [first, weighted] = [isTransition(chosen.result), isWeighted(chosen.result.design)];
  const format = "leastShare" in chosen.result ? { leastShare: chosen.result.leastShare } : "percent";
  const named = classes.map(({ size, share: estimated }, at): Text => {
    const [name, part] = [
      chosen.names[at],
      formatNumber(first && !weighted ? size / chosen.result.subjects : estimated, format),
    ];
    const own = isNumbered(name, at + 1) ? { en: "", zh: "" } : { en: `“${name.en}”; `, zh: `“${name.zh}”；` };
    return {
      en: `${group.one} ${at + 1} (${own.en}n\u00a0=\u00a0${count(size)}, ${part}${weighted ? " weighted" : ""})`,
      zh: `${group.zh} ${at + 1}（${own.zh}n\u00a0=\u00a0${count(size)}，${weighted ? "加权占比 " : ""}${part}）`,
    };
  });
  const listed = allOf(named);
  const where = isLikelihood(chosen.result) ? leadingFigure : see("classes");
  return sentences(
    {
      en: `Subjects were assigned${first ? " at the first wave" : ""} to ${classes.length} ${group.many}${where}: ${listed.en}.`,
      zh: `研究对象${first ? "在首个时点" : ""}被归入 ${classes.length} 个${group.zh}${where}：${listed.zh}。`,
    },
    isLikelihood(chosen.result) &&
      !first && {
        en: "Percentages are the shares that the model estimated, and n counts those for whom the class was the likeliest.",
        zh: "其中百分比为模型估计的占比，n 为按最大后验概率归入该类的个体数。",
      },
    ...classes.map(({ small }, at) => small && smallWords(at + 1, small)),
    ...changes.map(({ span, each }) => ({
      en: `${span.en} ${allOf(each.map(({ en }, at) => `${en} in ${group.one} ${at + 1}`)).en}.`,
      zh: `${span.zh}：${each.map(({ zh }, at) => `${group.zh} ${at + 1} ${zh}`).join("，")}。`,
    })),
  );
}

/** One text for each paragraph. */
export function trajectoryWords(chosen: Chosen): Text[] {
  const { result, k } = chosen;
  if (isWaves(result)) {
    const [where, waves] = [see("waves-of-all-series", "waves-of-series"), see("waves", "fits")];
    return [
      {
        en: `The series were described by ${counted(k, "wave")}${where}, each with its size, growth rate and midpoint${waves}.`,
        zh: `各序列以 ${k} 个波描述${where}，并估计了各波的规模、增长速率和中点${waves}。`,
      },
    ];
  }
  if (isDual(result))
    return dualFindings({ ...chosen, result }, (side) =>
      sentences(classWords(side, side.result.fits[0]), qualityWords(side.result.fits[0], result)),
    );
  const fit = fitOf(chosen);
  if (!fit?.classes?.length) return [{ en: "The reported model could not be fitted.", zh: "所报告的模型未能拟合。" }];
  const [ofStates, ...further] = stateFindings(chosen);
  return [
    sentences(
      isLikelihood(result) && criterionWords(result as LikelihoodResult, fit as LikelihoodFit),
      !fit.converged && unconvergedWords,
      k > 1 && qualityWords(fit, result),
      isGrowth(result) && fitIndexWords(result, k),
    ),
    sentences(classWords(chosen, fit), ofStates, isGrowth(result) && correlationWords(result, k)),
    ...further,
  ];
}

export function validationFindings({ validation }: Result): Text {
  const { stability, crossValidation, labels, comparison } = validation ?? {};
  const jaccards = spanOf(
    stability?.classes.map(({ jaccard }) => jaccard.mean) ?? [],
    Object.values(stabilityThresholds),
  );
  const agreementWords = (kind: string, compared?: Comparison) => {
    const [title, where] = [compared?.sides[1].title, see(`validation-${kind}-table`)];
    const index = fixed(compared?.adjustedRand, 2);
    return (
      title && {
        en: `Against “${title.en}”, the adjusted Rand index was ${index}${where}.`,
        zh: `与“${title.zh}”相比，调整兰德指数为 ${index}${where}。`,
      }
    );
  };
  return sentences(
    stability && {
      en: `Over ${count(stability.samples)} bootstrap samples, the classes' mean Jaccard similarities were ${jaccards.en}, and the mean adjusted Rand index was ${fixed(stability.adjustedRand.mean, 2)}${see("validation-stability")}.`,
      zh: `在 ${count(stability.samples)} 次 Bootstrap 重抽样中，各类别的平均 Jaccard 相似系数为 ${jaccards.zh}，调整兰德指数的均数为 ${fixed(stability.adjustedRand.mean, 2)}${see("validation-stability")}。`,
    },
    typeof crossValidation?.best === "number" && {
      en: `In cross-validation, the held-out log-likelihood was highest with ${classesIn(crossValidation.best).en}${see("validation-held-out")}.`,
      zh: `交叉验证中，${crossValidation.best} 类模型的留出对数似然值最高${see("validation-held-out")}。`,
    },
    agreementWords("labels", labels),
    agreementWords("comparison", comparison),
  );
}

/** A report names nobody, so those on exclusions and unusual subjects are left to its tables and text. The first reason is the rule that the methods give. */
export function remarksOn(chosen: Chosen): Text[] {
  const { notices, excluded, recommended } = chosen.result;
  const naming = new Set([...excluded.map(({ code }) => code), "unusual-subjects", "weighted-down"]);
  const remarks = [
    ...reasonsOf(chosen.result).slice(recommended === chosen.k && !isWaves(chosen.result) ? 1 : 0),
    ...(fitOf(chosen)?.notices ?? []),
    ...notices,
  ];
  return distinct(remarks.filter(({ code }) => !naming.has(code)));
}
