import { coreModel } from "../../../../wasm/cluster/recipe.ts";
import type { ClusterResult } from "../../../../wasm/cluster/result.ts";
import { featureLabels } from "../../../../wasm/cluster/words.ts";
import { limitPercent, type Text } from "../../../../wasm/text.ts";
import { allOf, count, counted, namesOf, type Perhaps, rangeOf, sentences, software } from "../../phrases.ts";
import { cite } from "../references.ts";
import { verdictWords } from "./likelihood.ts";

function distanceWords({ recipe: { model } }: ClusterResult): Text {
  if (model.method === "kshape")
    return {
      en: `Series were z-normalised and clustered by k-Shape${cite("paparrizos2016")}, whose distance is 1 minus the largest normalised cross-correlation over all shifts.`,
      zh: `各序列经 Z 标准化后采用 k-Shape 算法${cite("paparrizos2016")}聚类，距离为 1 减去各平移量下最大的归一化互相关系数。`,
    };
  if (model.method === "dtw") {
    const band =
      model.window === undefined
        ? { en: "with no limit on warping", zh: "不限制规整幅度" }
        : {
            en: `within a Sakoe-Chiba band of radius ${model.window}`,
            zh: `Sakoe-Chiba 窗口半径为 ${model.window}`,
          };
    const moves =
      model.window === undefined
        ? {
            en: ", with a centre's point dropped and another added elsewhere whenever that lowered the sum of squared distances",
            zh: "，并在能降低距离平方和时删去中心的一个点、在别处补入一个点",
          }
        : { en: "", zh: "" };
    return {
      en: `Series were clustered by k-means under dynamic time warping (DTW)${cite("sakoe1978")}, ${band.en}, and centres were found by DTW barycentre averaging${cite("petitjean2011")}${moves.en}.`,
      zh: `采用基于动态时间规整（DTW）${cite("sakoe1978")}距离的 k 均值法聚类，${band.zh}，类中心由 DTW 重心平均法${cite("petitjean2011")}求得${moves.zh}。`,
    };
  }
  if (!model.features)
    return {
      en: "Series were clustered by k-means on the Euclidean distance between their values.",
      zh: "以各序列取值间的欧氏距离进行 k 均值聚类。",
    };
  const features = allOf(model.features.map((feature) => featureLabels[feature]));
  return {
    en: `Each series was summarised by its ${features.en}. These features were standardised, and clustered by k-means on the Euclidean distance.`,
    zh: `提取各序列的${features.zh}作为特征，标准化后以欧氏距离进行 k 均值聚类。`,
  };
}

const together = {
  kmeans: {
    en: "Squared differences were summed over the outcomes.",
    zh: "差值的平方在各结局变量间求和。",
  },
  dtw: {
    en: "All outcomes shared one warping path, along which their squared differences were summed (dependent DTW).",
    zh: "所有结局变量共用一条规整路径，沿该路径对各结局变量的差值平方求和（非独立 DTW）。",
  },
  kshape: {
    en: "Each outcome of a series was z-normalised separately, and all shared one shift, which maximised the sum of their cross-correlations.",
    zh: "每条序列的各结局变量分别作 Z 标准化，并共用一个平移量，使各结局变量的互相关之和最大。",
  },
};

function outcomeWords({ coding: { outcomes }, frame, recipe: { model } }: ClusterResult): Perhaps {
  if (outcomes.length === 1) return false;
  const { features, scaled } = coreModel(model);
  const names = namesOf(outcomes.map(({ name }) => name));
  const units = frame.outcomes
    ? {
        en: ", each standardised by its mean and SD over all subjects and visits",
        zh: "，各自按全部个体和随访的均值与标准差作标准化",
      }
    : scaled || features.length > 0
      ? { en: "", zh: "" }
      : { en: ", in their own units", zh: "，保留各自的原始单位" };
  return sentences(
    {
      en: `The outcomes ${names.en} were clustered jointly${units.en}.`,
      zh: `对结局变量${names.zh}进行联合聚类${units.zh}。`,
    },
    features.length > 0
      ? { en: "Each outcome had its own features.", zh: "每个结局变量分别提取特征。" }
      : together[model.method],
  );
}

export function fillingWords({ filled, frame, coding, recipe: { model } }: ClusterResult): Text {
  if (model.method === "kmeans" && model.features)
    return { en: "Features were computed from the visits that each subject had.", zh: "特征由各个体现有的随访计算。" };
  const { interpolated, extended } = filled;
  return sentences(
    !frame.grid.shared &&
      model.method !== "dtw" && {
        en: "Visits were irregular, so series were read at evenly spaced times.",
        zh: "因随访时间不规则，各序列在等间隔的时间点上取值。",
      },
    coding.outcomes.length > 1 &&
      interpolated + extended > 0 && {
        en: "Each outcome's gaps were filled from the visits at which it was measured.",
        zh: "各结局变量的空缺由测量了该变量的随访填补。",
      },
    interpolated > 0 && {
      en: `Linear interpolation between visits supplied ${counted(interpolated, "value")}.`,
      zh: `两次随访之间的 ${count(interpolated)} 个值以线性插值填补。`,
    },
    extended > 0 && {
      en: `The nearest observed value supplied ${counted(extended, "value")} before a first visit or after a last.`,
      zh: `首次随访之前或末次随访之后的 ${count(extended)} 个值以最近的观测值填补。`,
    },
    interpolated + extended === 0 && { en: "No value had to be filled in.", zh: "无需填补任何值。" },
  );
}

export function clusterStartsWords({ fits, recipe }: ClusterResult, k: number): Perhaps {
  const { run = 0, reachedBest = 0 } = fits.find((fit) => fit.k === k)?.starts ?? {};
  return (
    k > 1 &&
    run > 0 && {
      en: `The reported partition was the best of ${counted(run, "start")} (random seed ${recipe.seed}), of which ${count(reachedBest)} reached it or came close.`,
      zh: `所报告的划分为 ${count(run)} 组初始值（随机种子为 ${recipe.seed}）中的最优结果，其中 ${count(reachedBest)} 组达到或接近该结果。`,
    }
  );
}

function shortcutWords({ fits }: ClusterResult, k: number): Perhaps {
  const shortcuts = fits.find((fit) => fit.k === k)?.shortcuts;
  if (!shortcuts) return false;
  return sentences(
    {
      en: `The starts were compared on series in which every ${shortcuts.averaged} points were averaged into one, and the best were then refined at full resolution.`,
      zh: `先将序列每 ${shortcuts.averaged} 个点平均为一个点以比较各组初始值，再以完整分辨率优化其中的较优者。`,
    },
    shortcuts.corridors && {
      en: "While the centres were averaged, each warping path was sought near the previous one; the reported classes and distances come from exact DTW.",
      zh: "求类中心时，每条规整路径在上一条路径附近搜索；所报告的类别与距离均由精确 DTW 求得。",
    },
  );
}

export function clusterChoiceWords(result: ClusterResult, k: number): Text {
  const { fits, subjects, silhouetteSubjects, recommended } = result;
  if (fits.length === 1) return { en: `The number of classes was set to ${k}.`, zh: `类别数设定为 ${k}。` };
  const [tried, least] = [rangeOf(fits.map((fit) => fit.k)), limitPercent(result.leastShare)];
  return sentences(
    {
      en: `Partitions into ${tried.en} classes were compared. The rule for the number of classes, k, was the highest mean silhouette${cite("rousseeuw1987")}, with preference for partitions in which every class held at least ${least} of the subjects.`,
      zh: `比较 ${tried.zh} 类的划分。类别数 k 的选择规则为：取平均轮廓系数${cite("rousseeuw1987")}最大者，并优先考虑各类别占比均不低于 ${least} 的划分。`,
    },
    !result.strictShare && {
      en: "A smaller class was accepted if it stood clearly apart (a silhouette above 0.5), or if more classes of the required size could not be found without it.",
      zh: "占比更小的类别，若与其他类别区分明显（轮廓系数大于 0.5），或不含它便无法得到更多达到规模要求的类别，也予以接受。",
    },
    verdictWords(recommended, k),
    silhouetteSubjects.length < subjects && {
      en: `Silhouettes were computed on a random sample of ${count(silhouetteSubjects.length)} subjects.`,
      zh: `轮廓系数基于随机抽取的 ${count(silhouetteSubjects.length)} 个个体计算。`,
    },
  );
}

export function clusterWords(result: ClusterResult, k: number): Text[] {
  const { model } = result.recipe;
  return [
    sentences(
      "scale" in model &&
        model.scale === "series" && {
          en: "Each series was first z-normalised, which removes its level and spread.",
          zh: "先对各序列作 Z 标准化，以消除水平和波动幅度的差异。",
        },
      distanceWords(result),
      outcomeWords(result),
      model.balanced && {
        en: "Class sizes were constrained to differ by at most one.",
        zh: "限定各类别的个体数相差不超过 1。",
      },
      fillingWords(result),
      { en: `Clustering was done in ${software}.`, zh: `聚类分析使用 ${software} 完成。` },
      clusterStartsWords(result, k),
      shortcutWords(result, k),
    ),
    clusterChoiceWords(result, k),
  ];
}
