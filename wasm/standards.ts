// What is asked of classes (core/classes/standards.hpp), and the words for those that fall short.
import { sum } from "d3-array";
import type { Args } from "./core-types.ts";
import { decide } from "./pool/engine.ts";
import { recipeLimits } from "./recipe/numbers.ts";
import type { ClassFit, ClassSummary, Doubt, Standards } from "./result.ts";
import { classesIn, fixedBeside, grouped, limitPercent, listOf, type Notice, type Text, verbatim } from "./text.ts";

export type AskedStandards = Partial<Standards>;

export function standardsOf(asked: AskedStandards, subjects: number): Standards {
  return decide("standardsFor", [subjects, asked as Args<"standardsFor">[1]]);
}

type Classes = Pick<ClassFit, "classes" | "assignment">;

/** A class with the core's verdict on its size. */
export const marked = <Class extends ClassSummary>(each: Class, small: ClassSummary["small"] | null): Class =>
  small ? { ...each, small } : each;

const ofKind = ({ classes }: Pick<ClassFit, "classes">, kind: ClassSummary["small"]) =>
  classes.filter(({ small }) => small === kind);

/** The ids of the subjects in a fit's handfuls. */
export const unusualIn = (fit: Classes, ids: string[]): string[] =>
  ofKind(fit, "handful").length === 0
    ? []
    : ids.filter((_, at) => fit.classes[fit.assignment[at] - 1].small === "handful");

export const unusualCount = (count: number): Text => ({
  en: count === 1 ? "one unusual subject" : `${grouped(count)} unusual subjects`,
  zh: `${grouped(count)} 个异常个体`,
});

/** "3 classes", "3 classes (one of them small)", "3 classes and one unusual subject (k = 4)" */
export function contentsOf(fit: Pick<ClassFit, "k" | "classes">): Text {
  const handfuls = ofKind(fit, "handful");
  const small = ofKind(fit, "rare").length + ofKind(fit, "faint").length;
  const real = fit.k - handfuls.length;
  const some =
    small > 0
      ? { en: ` (${small === 1 ? "one" : small} of them small)`, zh: `（其中 ${small} 个较小）` }
      : { en: "", zh: "" };
  const unusual = unusualCount(sum(handfuls, ({ size }) => size));
  const besides =
    handfuls.length > 0
      ? { en: ` and ${unusual.en} (k = ${fit.k})`, zh: `及 ${unusual.zh}（k = ${fit.k}）` }
      : { en: "", zh: "" };
  return { en: classesIn(real).en + some.en + besides.en, zh: `${real} 个类别${some.zh}${besides.zh}` };
}

/** Names these subjects. */
export function unusualNotices(unusual: string[]): Notice[] {
  if (unusual.length === 0) return [];
  const [named, one] = [listOf(unusual), unusual.length === 1];
  return [
    {
      code: "unusual-subjects",
      en: `${one ? "Subject" : "Subjects"} ${named.en} ${one ? "is" : "are"} unlike all the others. Check their values against your records.`,
      zh: `个体 ${named.zh} 与其他个体都不相似，请对照原始记录核查其取值。`,
    },
  ];
}

const adviceOn = {
  rare: {
    en: "It stands clearly apart, but its estimates rest on few subjects.",
    zh: "它与其他类别区分明显，但其估计值所依据的个体很少。",
  },
  faint: {
    en: "It may be only the edge of another class, rather than a class of its own.",
    zh: "它可能只是其他类别的边缘部分，而非独立的类别。",
  },
};

/** What a fit's small classes call for. */
export function smallClassNotices(fit: Classes, leastShare: number, ids: string[]): Notice[] {
  const least = limitPercent(leastShare);
  const each = fit.classes.flatMap(({ small, size, share }, c) => {
    if (!small) return [];
    const of = share < leastShare ? { en: "", zh: "" } : { en: " of the sample", zh: "在样本中的" };
    // A legend has one decimal, at which the share may seem to reach the limit.
    const exact = fixedBeside(share, 1, [leastShare], 2);
    const own = share < leastShare && /\.\d\d/.test(exact) ? { en: ` (${exact}%)`, zh: `（${exact}%）` } : verbatim("");
    const words =
      small === "handful"
        ? {
            en: `Class ${c + 1} is only ${unusualCount(size).en}, too few to count as a class.`,
            zh: `第 ${c + 1} 类仅含 ${unusualCount(size).zh}，不足以构成一个类别。`,
          }
        : {
            en: `Class ${c + 1} is small: its share${of.en}${own.en} is under ${least}. ${adviceOn[small].en}`,
            zh: `第 ${c + 1} 类较小，${of.zh}占比${own.zh}不足 ${least}。${adviceOn[small].zh}`,
          };
    return { code: "small-class", ...words };
  });
  return [...each, ...unusualNotices(unusualIn(fit, ids))];
}

/** The doubt about a k at an end of those tried. The core's `wider` range may run past what can be fitted. */
export function edgeDoubts(chosen: number, fits: { k: number }[], wider: number[], subjects: number): Doubt[] {
  const k = wider.filter((count) => count <= Math.min(subjects, recipeLimits.classes));
  const [last, top] = [k.at(-1), chosen === fits.at(-1)?.k];
  if (last === undefined || (top && last === chosen)) return [];
  const words = top
    ? {
        code: "largest-tried",
        en: `${chosen} is the largest number of classes tried, so more may fit better still. Try up to ${last}.`,
        zh: `${chosen} 类已是所尝试的最大类别数，更多的类别可能更合适。请尝试到 ${last} 类。`,
      }
    : {
        code: "smallest-tried",
        en: `${chosen} is the smallest number of classes tried, so fewer may fit better still. Try from 1.`,
        zh: `${chosen} 类已是所尝试的最小类别数，更少的类别可能更合适。请从 1 类开始尝试。`,
      };
  return [{ ...words, k }];
}
