// Validation's findings in words.
import { Refusal, type TrajlabError } from "../errors.ts";
import type { Figure } from "../result.ts";
import { fixedBeside, grouped, joined, listOf, type Notice, percent, separators, type Text } from "../text.ts";
import type { Comparison, CrossValidation, Stability, StabilityVerdict } from "./result.ts";

export const oneClass = (): Refusal =>
  new Refusal("one-class", {
    en: "Stability is left out: a single class is the same in every sample.",
    zh: "未评估稳定性：只有一个类别时，各样本的结果必然相同。",
  });

export const tooFewRefits = ([{ text }, ...others]: TrajlabError[], total: number): Refusal =>
  new Refusal("refits-failed", {
    en: `The model could not be fitted to ${others.length + 1} of ${total} resampled data sets, which leaves too few to judge by. In one of them: ${text.en}`,
    zh: `${total} 份重抽样数据中有 ${others.length + 1} 份无法拟合该模型，剩余的不足以作出判断。其中一份的原因：${text.zh}`,
  });

export const refitsFailed = (errors: TrajlabError[], total: number): Notice[] =>
  errors.slice(0, 1).map(({ text }) => ({
    code: "some-refits-failed",
    en: `${errors.length} of ${total} resampled data sets are left out, because the model could not be fitted or applied to them. In one of them: ${text.en}`,
    zh: `${total} 份重抽样数据中有 ${errors.length} 份因无法拟合或应用模型而未计入。其中一份的原因：${text.zh}`,
  }));

export function unscoredCounts(counts: number[]): Notice[] {
  const listed = listOf(counts, 20);
  const notice = {
    code: "unscored-counts",
    en: `There is no held-out figure for k = ${listed.en}: in some fold the fit failed, or a variance fell to zero.`,
    zh: `k = ${listed.zh} 没有留出样本的结果：在某一折中拟合失败，或有方差降至零。`,
  };
  return counts.length > 0 ? [notice] : [];
}

export function unclassified(count: number, title: Text): Notice[] {
  const notice = {
    code: "unclassified",
    en: `${grouped(count)} of the subjects ${count === 1 ? "has" : "have"} no class in ${title.en}, and ${count === 1 ? "is" : "are"} left out of the comparison.`,
    zh: `有 ${grouped(count)} 个个体在 ${title.zh} 中没有类别，未纳入比较。`,
  };
  return count > 0 ? [notice] : [];
}

/** The least mean Jaccard similarity for each verdict. */
export const stabilityThresholds = { highlyStable: 0.85, stable: 0.75, doubtful: 0.6, unstable: 0.5, dissolved: 0 };

/** The least adjusted Rand index for each grade. */
const agreementThresholds = { almostPerfect: 0.9, good: 0.8, moderate: 0.65, poor: 0.1 };

const twoDecimals = (index: number) => fixedBeside(index, 2, Object.values(agreementThresholds));

function gradeOf(index: number): Text {
  const { almostPerfect, good, moderate, poor } = agreementThresholds;
  if (index >= almostPerfect) return { en: "almost perfect", zh: "几乎完全一致" };
  if (index >= good) return { en: "good", zh: "一致性好" };
  if (index >= moderate) return { en: "moderate", zh: "一致性中等" };
  return index >= poor ? { en: "poor", zh: "一致性差" } : { en: "hardly better than chance", zh: "与随机分类相差无几" };
}

export function stabilityInWords(classes: Stability["classes"], index: Figure): Notice {
  const among = (...verdicts: (StabilityVerdict | null)[]) =>
    classes.flatMap(({ verdict }, at) => (verdicts.includes(verdict) ? at + 1 : []));
  const [doubtful, unstable] = [among("doubtful"), among("unstable", "dissolved", null)];
  const about = (numbers: number[], one: string, several: string, zh: string): Text[] => {
    const listed = listOf(numbers, 20);
    const en = numbers.length > 1 ? `Classes ${listed.en} ${several}` : `Class ${listed.en} ${one}`;
    return numbers.length > 0 ? [{ en, zh: `第 ${listed.zh} 类${zh}` }] : [];
  };
  const findings = [
    ...about(
      unstable,
      "does not come back when the subjects are resampled, and should not be interpreted.",
      "do not come back when the subjects are resampled, and should not be interpreted.",
      "在重抽样后不能重现，不宜加以解释。",
    ),
    ...about(
      doubtful,
      "shows a pattern, but who belongs to it changes from sample to sample.",
      "show a pattern, but who belongs to them changes from sample to sample.",
      "有一定规律，但其成员随样本而变。",
    ),
  ];
  const stable = {
    en: "Every class is stable: it comes back with much the same members when the subjects are resampled.",
    zh: "各类别均稳定：对个体重抽样后，每一类都能重现，成员基本相同。",
  };
  const sentences = findings.length > 0 ? findings : [stable];
  if (index !== null)
    sentences.push({
      en: `Overall, agreement with the refits is ${gradeOf(index).en} (adjusted Rand index ${twoDecimals(index)}).`,
      zh: `总体而言，与重新拟合的结果相比，${gradeOf(index).zh}（调整兰德指数 ${twoDecimals(index)}）。`,
    });
  return {
    code: unstable.length > 0 ? "unstable" : doubtful.length > 0 ? "doubtful" : "stable",
    ...joined(separators.sentence, ...sentences),
  };
}

export function heldOutInWords(found: Pick<CrossValidation, "measure" | "fits" | "best" | "simplest">): Notice {
  const { measure, fits, best, simplest } = found;
  const scored = fits.filter(({ mean }) => mean !== null);
  if (scored.length < 2)
    return {
      code: "nothing-to-compare",
      en: "Fewer than two numbers of classes have a held-out figure, so there is nothing to compare. Fit a range of k.",
      zh: "有留出样本结果的类别数不足两个，无法比较。请拟合多个 k。",
    };
  if (measure === "distance")
    return {
      code: "elbow",
      en: "More centres nearly always lie closer to new subjects too, so look for the k after which the distance falls only a little.",
      zh: "中心越多，新个体通常也离中心越近，因此应寻找此后距离下降甚微的那个 k。",
    };
  if (simplest !== best)
    return {
      code: "simpler-will-do",
      en: `Held-out subjects are described best by k = ${best}, but k = ${simplest} is within one standard error of it, and simpler.`,
      zh: `k = ${best} 对留出个体的描述最好，但 k = ${simplest} 与它相差不到一个标准误，且更简单。`,
    };
  const edge = best === scored.at(-1)?.k;
  return {
    code: "held-out-best",
    en: `Held-out subjects are described best by k = ${best}.${edge ? " That is the largest number tried; more classes may do better still." : ""}`,
    zh: `k = ${best} 对留出个体的描述最好。${edge ? "这已是所尝试的最大类别数，更多的类别可能更好。" : ""}`,
  };
}

export function agreementInWords({ adjustedRand, matched }: Pick<Comparison, "adjustedRand" | "matched">): Notice {
  if (adjustedRand === null)
    return {
      code: "no-agreement-index",
      en: "Both put all the subjects together, or keep them all apart, so agreement cannot be measured.",
      zh: "两种分类都把所有个体归为一类或各自成类，无法衡量一致性。",
    };
  const [grade, index, share] = [gradeOf(adjustedRand), twoDecimals(adjustedRand), percent(matched ?? 0)];
  return {
    code: "agreement",
    en: `Agreement is ${grade.en} (adjusted Rand index ${index}). With the classes paired as well as they can be, ${share} of the subjects match.`,
    zh: `两种分类${grade.zh}（调整兰德指数 ${index}）。类别按最佳方式配对后，${share} 的个体归类相同。`,
  };
}
