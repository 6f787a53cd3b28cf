// The core's choice of a number of classes, in words.
import type { Output } from "../core-types.ts";
import { decide } from "../pool/engine.ts";
import type { Doubt, Recommendation, Standards } from "../result.ts";
import { contentsOf, edgeDoubts, unusualIn, unusualNotices } from "../standards.ts";
import { limitPercent, listOf, type Notice, type Text } from "../text.ts";
import type { ClusterFit } from "./result.ts";

export type Index = "silhouette" | "calinskiHarabasz" | "daviesBouldin";

export const indexLabels: Record<Index, Text> = {
  silhouette: { en: "Silhouette", zh: "轮廓系数" },
  calinskiHarabasz: { en: "Calinski-Harabasz", zh: "Calinski-Harabasz 指数" },
  daviesBouldin: { en: "Davies-Bouldin", zh: "Davies-Bouldin 指数" },
};

type Choice = Output<"chooseClustering">;

function passedOver(choice: Choice, chosen: ClusterFit, fits: ClusterFit[], ids: string[], least: string): Notice[] {
  const top = fits.find(({ k }) => k === choice.best.silhouette) ?? chosen;
  const unusual = unusualNotices([...new Set([chosen, top].flatMap((fit) => unusualIn(fit, ids)))]);
  if (top === chosen) return unusual;
  return [
    {
      code: "passed-over",
      en: `${top.k} classes have a higher silhouette, but one of them holds under ${least} of the subjects.`,
      zh: `${top.k} 类方案的轮廓系数更高，但其中一类不足全部个体的 ${least}。`,
    },
    ...unusual,
  ];
}

function doubtsIn(choice: Choice, chosen: ClusterFit, fits: ClusterFit[], subjects: number, least: string): Doubt[] {
  const doubts: Doubt[] = [];
  if (choice.small)
    doubts.push({
      code: "small-class",
      en: `Every fit with two or more classes has one that holds under ${least} of the subjects. Look at it for outliers.`,
      zh: `所有两类及以上的方案中都有一类不足全部个体的 ${least}。请查看该类是否为离群值。`,
    });
  if (choice.weak)
    doubts.push({
      code: "weak-separation",
      en: "A silhouette of 0.25 or less means that the classes overlap widely. They may be slices of one continuous group.",
      zh: "轮廓系数不超过 0.25，说明各类重叠较多，可能只是同一连续群体的不同部分。",
    });
  const edges = edgeDoubts(chosen.k, fits, choice.wider, subjects);
  return [...doubts, ...edges.map((edge) => ({ ...edge, code: edge.code.replace("-tried", "-k") }))];
}

function caveats(choice: Choice, chosen: ClusterFit, fits: ClusterFit[]): Notice[] {
  const notices: Notice[] = [];
  const finer = fits.find(({ k }) => k === choice.finer);
  if (finer) {
    const [value, cut] = [
      Number(finer.silhouette).toFixed(2),
      Math.round(100 * (1 - Number(finer.inertia) / Number(chosen.inertia))),
    ];
    notices.push({
      code: "finer-fit",
      en: `${finer.k} classes are almost as clear (${value}) and cut the inertia by ${cut}%. Look at both.`,
      zh: `${finer.k} 类方案几乎同样清晰（${value}），且类内平方和下降 ${cut}%。建议对照查看。`,
    });
  }
  const others = (["calinskiHarabasz", "daviesBouldin"] as const).flatMap((index) => {
    const k = choice.best[index] ?? chosen.k;
    const { en, zh } = indexLabels[index];
    return k === chosen.k ? [] : [{ en: `${en} prefers ${k}`, zh: `${zh}支持 ${k} 类` }];
  });
  if (others.length > 0)
    notices.push({
      code: "criteria-disagree",
      en: `The indices disagree: ${listOf(others).en}.`,
      zh: `各指标结论不一致：${listOf(others).zh}。`,
    });
  return notices;
}

export function recommend(fits: ClusterFit[], ids: string[], standards: Standards): Required<Recommendation> {
  const choice = decide("chooseClustering", [fits, standards]);
  const chosen = fits.find(({ k }) => k === choice.recommended);
  if (!chosen) {
    const en = "The silhouette needs a fit with two or more classes, so no number of classes is recommended.";
    return {
      recommended: null,
      reasons: [{ code: "no-fit", en, zh: "轮廓系数需要两类及以上的方案，因此无法推荐类别数。" }],
      doubts: [],
    };
  }
  const { k } = chosen;
  const value = Number(chosen.silhouette).toFixed(2);
  const [least, contents] = [limitPercent(standards.leastShare), contentsOf(chosen)];
  const among =
    k === choice.best.silhouette
      ? { en: "", zh: "" }
      : { en: " of the fits that do not owe theirs to a small class", zh: "除去因小类别而得分偏高的方案，" };
  const alone = fits.filter(({ silhouette }) => silhouette !== null).length === 1;
  const reason = alone
    ? {
        code: "only-fit",
        en: `${k} classes are the only fit with a silhouette (${value}). Fit several numbers of classes to compare them.`,
        zh: `只有 ${k} 类方案可计算轮廓系数（${value}）。请拟合多个类别数以便比较。`,
      }
    : {
        code: "best-silhouette",
        en: `${contents.en} have the highest silhouette (${value})${among.en}.`,
        zh: `${among.zh}${contents.zh}的轮廓系数最高（${value}）。`,
      };
  const doubts = doubtsIn(choice, chosen, fits, ids.length, least);
  const reasons = [
    reason,
    ...passedOver(choice, chosen, fits, ids, least),
    ...doubts.map(({ code, en, zh }) => ({ code, en, zh })),
    ...caveats(choice, chosen, fits),
  ];
  return { recommended: k, reasons, doubts };
}
