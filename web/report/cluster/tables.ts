import { greatest, least, mean } from "d3-array";
import { coreModel } from "../../../wasm/cluster/recipe.ts";
import { type Index, indexLabels } from "../../../wasm/cluster/recommend.ts";
import { type ClusterFit, type ClusterResult, outcomesOf } from "../../../wasm/cluster/result.ts";
import { featureTitles } from "../../../wasm/cluster/words.ts";
import { type Figure, finishedFit } from "../../../wasm/result.ts";
import { inEach, type Text } from "../../../wasm/text.ts";
import { timeAxis } from "../../charts/axes.ts";
import type { Chosen, Topical } from "../presenter.ts";
import type { Cell, Column, ReportTable, Row } from "../table.ts";
import { bestBy } from "./best.ts";
import { membersOf } from "./shown.ts";
import { silhouetteSample } from "./words.ts";

export const inertiaLabel: Text = { en: "Inertia", zh: "类内平方和" };

const indexColumns: Record<Index, Omit<Column, "label">> = {
  silhouette: {
    format: { decimals: 3 },
    better: "higher",
    tip: {
      en: "How much nearer subjects are to their own class than to the next, from −1 to 1. Above 0.5 is clear; 0.25 or less is weak.",
      zh: "个体离本类比离最近的其他类近多少，取值 −1～1。大于 0.5 表示分类清晰，不超过 0.25 表示分类较弱。",
    },
  },
  calinskiHarabasz: {
    format: { decimals: 1 },
    better: "higher",
    tip: { en: "The variance between classes over the variance within them.", zh: "类间方差与类内方差之比。" },
  },
  daviesBouldin: {
    format: { decimals: 3 },
    better: "lower",
    tip: {
      en: "How wide the classes are, against the distance to their most similar neighbour.",
      zh: "各类的离散程度与其到最相似类的距离之比。",
    },
  },
};

export const indicesOf = ({ recipe }: ClusterResult): Index[] =>
  recipe.model.method === "kmeans"
    ? ["silhouette", "calinskiHarabasz", "daviesBouldin"]
    : ["silhouette", "daviesBouldin"];

export function fitTable(result: ClusterResult): ReportTable {
  const { fits, recommended, leastShare } = result;
  const indices = indicesOf(result);
  function rowOf(fit: ClusterFit): Row {
    const smallest = fit.classes.length > 0 ? Math.min(...fit.classes.map(({ share }) => share)) : null;
    const cells: Cell[] = [
      fit.converged ? fit.k : { value: fit.k, mark: "warning", tip: fit.notices[0] },
      fit.inertia,
      ...indices.map((index): Cell => ({ value: fit[index], mark: bestBy(index, fits) === fit ? "best" : undefined })),
      { value: smallest, mark: smallest !== null && smallest < leastShare ? "warning" : undefined },
      fit.starts.run,
    ];
    return { k: fit.k, kind: fit.k === recommended ? "recommended" : undefined, cells };
  }
  const sample = silhouetteSample(result);
  return {
    id: "fits",
    title: { en: "Fit for each number of classes", zh: "各类别数的聚类效果" },
    columns: [
      { label: { en: "Classes", zh: "类别数" }, format: "integer" },
      {
        label: inertiaLabel,
        format: { significant: 6 },
        tip: {
          en: "The sum of squared distances from subjects to their centres. It falls as classes are added: look for where it stops falling fast.",
          zh: "各个体到所属类中心的距离平方和。它随类别数增加而下降，可关注下降明显变缓之处。",
        },
      },
      ...indices.map((index) => ({ label: indexLabels[index], ...indexColumns[index] })),
      { label: { en: "Smallest class", zh: "最小类别占比" }, format: { leastShare } },
      { label: { en: "Starts", zh: "初始值个数" }, format: "integer" },
    ],
    rows: fits.map(rowOf),
    notes: sample.en ? [inEach((language) => sample[language].trim())] : [],
  };
}

function classTable({ result, names }: Chosen<ClusterResult>, fit: ClusterFit): ReportTable {
  const members = membersOf(fit);
  const distanceOf = (subject: number) => Math.sqrt(fit.distance[subject]);
  return {
    id: "classes",
    title: { en: "The classes", zh: "各类别概况" },
    columns: [
      { label: { en: "Class", zh: "类别" } },
      { label: { en: "Subjects", zh: "个体数" }, format: "integer" },
      { label: { en: "Share", zh: "占比" }, format: { leastShare: result.leastShare } },
      { label: indexLabels.silhouette, ...indexColumns.silhouette },
      { label: { en: "Mean distance to the centre", zh: "到类中心的平均距离" }, format: { significant: 4 } },
      { label: { en: "Most typical subject", zh: "最典型的个体" } },
      { label: { en: "Least typical subject", zh: "最不典型的个体" } },
    ],
    rows: fit.classes.map(({ size, share, silhouette }, c) => ({
      cells: [
        { value: names[c], class: c + 1 },
        size,
        share,
        silhouette,
        mean(members[c], distanceOf) ?? null,
        result.ids[least(members[c], distanceOf) as number],
        result.ids[greatest(members[c], distanceOf) as number],
      ],
    })),
  };
}

const number = { significant: 4 };
const outcomeColumn = { label: { en: "Outcome", zh: "结局变量" } };

function outcomeTable({ result: { coding, frame } }: Chosen<ClusterResult>, explained: Figure[]): ReportTable {
  const scaling = { label: { en: "Standardised by, mean (SD)", zh: "标准化所用的均值（标准差）" }, format: number };
  return {
    id: "outcomes-explained",
    title: { en: "How far the classes differ in each outcome", zh: "各类别在每个结局变量上的差异程度" },
    columns: [
      outcomeColumn,
      { label: { en: "Variance between classes", zh: "类间方差占比" }, format: "percent" },
      ...(frame.outcomes ? [scaling] : []),
    ],
    rows: coding.outcomes.map(({ name }, at) => ({
      cells: [
        name,
        explained[at],
        ...(frame.outcomes ? [{ value: frame.outcomes[at].mean, aside: frame.outcomes[at].sd }] : []),
      ],
    })),
    notes: [
      {
        en: "The share of the variance at each time that lies between the classes' means, with no scaling, shifting or warping. It describes the classes, and is no test of them.",
        zh: "各时间点的方差中来自类别均值之间差异的比例，未经标准化、平移或时间规整。它只是对类别的描述，不是检验。",
      },
    ],
  };
}

function featureTable({ result, names }: Chosen<ClusterResult>, fit: ClusterFit): ReportTable {
  const { origin } = result.coding.time;
  const means = fit.classes.map((each) => outcomesOf(each).flatMap(({ featureMeans = [] }) => featureMeans));
  return {
    id: "feature-means",
    title: { en: "Mean features by class", zh: "各类别的特征均值" },
    columns: [
      { label: { en: "Feature", zh: "特征" } },
      ...names.map((label) => ({ label, format: number })),
      { label: { en: "All, mean (SD)", zh: "全部个体，均值（标准差）" }, format: number },
    ],
    rows: featureTitles(coreModel(result.recipe.model).features, result.coding).map((title, f) => ({
      cells: [
        title,
        ...means.map((own) => own[f]),
        { value: result.frame.features[f].mean, aside: result.frame.features[f].sd },
      ],
    })),
    notes: origin ? [{ en: `Time is in days from ${origin}.`, zh: `时间为自 ${origin} 起的天数。` }] : [],
  };
}

function centreTable({ result, names }: Chosen<ClusterResult>, { classes }: ClusterFit): ReportTable {
  const { format } = timeAxis(result.coding.time, { language: "en" });
  const warped = result.recipe.model.method === "dtw";
  const first = warped
    ? { label: { en: "Point", zh: "点序号" }, format: "integer" as const }
    : { label: result.coding.time.name };
  const scaled = { en: "Each series was scaled to mean 0 and SD 1.", zh: "各序列已标准化为均值 0、标准差 1。" };
  const clock = {
    en: `In brackets: the mean ${result.coding.time.name} of the members' values that meet the point${result.coding.time.origin ? `, in days from ${result.coding.time.origin}` : ""}.`,
    zh: `括号内为与该点对齐的成员取值的平均${result.coding.time.name}${result.coding.time.origin ? `（自 ${result.coding.time.origin} 起的天数）` : ""}。`,
  };
  const { outcomes } = result.coding;
  const several = outcomes.length > 1;
  return {
    id: "centres",
    title: { en: "Values of the centres", zh: "类中心的取值" },
    columns: [...(several ? [outcomeColumn] : []), first, ...names.map((label) => ({ label, format: number }))],
    rows: outcomes.flatMap(({ name }, outcome) =>
      classes[0].times.map((time, t) => ({
        cells: [
          ...(several ? [name] : []),
          warped ? t + 1 : format(time),
          ...classes.map((each) => ({
            value: outcomesOf(each)[outcome].centre[t],
            aside: warped ? each.times[t] : undefined,
          })),
        ],
      })),
    ),
    notes: [...(coreModel(result.recipe.model).scaled ? [scaled] : []), ...(warped ? [clock] : [])],
    sortable: true,
  };
}

export function tables(chosen: Chosen<ClusterResult>): Topical<ReportTable>[] {
  const fit = finishedFit(chosen.result, chosen.k);
  if (!fit) return [];
  const estimates = chosen.result.frame.features.length > 0 ? featureTable : centreTable;
  return [
    { ...classTable(chosen, fit), topic: "classes" },
    ...(fit.explained && fit.k > 1 ? [{ ...outcomeTable(chosen, fit.explained), topic: "classes" as const }] : []),
    { ...estimates(chosen, fit), topic: "estimates" },
  ];
}
