// The figures of a growth model.
import type { GrowthResult } from "../../../wasm/growth/result.ts";
import { finishedFit, finishedFits, sharesOf } from "../../../wasm/result.ts";
import { classesIn, joined, separators, type Text } from "../../../wasm/text.ts";
import { type Curves, curvesChart, membersChart, smallCurvesChart } from "../../charts/curves.ts";
import { stacked } from "../../charts/frame.ts";
import type { ChartOptions } from "../../charts/options.ts";
import { stylesForK } from "../../charts/palette.ts";
import { sharesChart } from "../../charts/shares.ts";
import { transformChart } from "../../charts/transform.ts";
import { besideOf } from "../joint/panes.ts";
import { sentences } from "../phrases.ts";
import type { Chosen, FigureSpec, Topical } from "../presenter.ts";
import { bandsNote, groupWords, isBands } from "../scrutiny/bands.ts";
import { leastFollowed, levelSharesOf, seenCurves, valueScales } from "./curves.ts";
import { curveMeanings } from "./words.ts";

export function everyK({ result, study }: Chosen<GrowthResult>): Topical<FigureSpec>[] {
  const fits = finishedFits(result);
  if (fits.length === 0 || (result.recipe.k?.length ?? 0) < 2) return [];
  return [
    {
      id: "every-k",
      topic: "choice",
      title: { en: "Curves for every number of classes", zh: "不同类别数下的轨迹" },
      explanation: {
        en: "The class curves of each fit, on one scale. A larger class has a thicker curve.",
        zh: "各模型的类别轨迹，坐标尺度相同。类别越大，曲线越粗。",
      },
      ks: fits.map(({ k }) => k),
      from: result.recipe.k?.map((k) => finishedFit(result, k)?.classes),
      draw: (options) =>
        smallCurvesChart(
          {
            coding: result.coding,
            scales: valueScales(result, study),
            places: result.recipe.k?.length,
            fits: fits.map((fit) => ({
              title: classesIn(fit.k)[options.language],
              curves: seenCurves(result, fit, study)[0],
              classes: stylesForK(fit.k, options),
              shares: sharesOf(fit),
            })),
          },
          options,
        ),
    },
  ];
}

function trajectoryCaption(result: GrowthResult, k: number, { scales = [], curves }: Curves, withLines: boolean): Text {
  const isCut = curves[0].some(({ time }) => time.length < result.times.length);
  const { shown, medians } = curveMeanings(result);
  const parts = [
    k > 1
      ? {
          en: `Thick lines are each class's estimated ${shown.en}, with 95% confidence bands; percentages are its estimated share.`,
          zh: `粗线为各类别估计的${shown.zh}，阴影为 95% 置信带，百分比为其估计占比。`,
        }
      : {
          en: `The thick line is the estimated ${shown.en}, with its 95% confidence band.`,
          zh: `粗线为估计的${shown.zh}，阴影为 95% 置信带。`,
        },
    {
      en: `Points are observed means${medians ? ", taken on the transformed scale" : ""}${k > 1 ? `${medians ? " and" : ","} weighted by each subject's probability of the class` : ""}.`,
      zh: `点为${k > 1 ? "按后验概率加权的" : ""}观测均值${medians ? "（在变换后的尺度上计算）" : ""}。`,
    },
    isCut && {
      en: `A curve is drawn while ${leastFollowed} of its subjects, or a tenth of a smaller class, were followed.`,
      zh: `曲线只画在该类别至少有 ${leastFollowed} 个个体（较小的类别为十分之一）在随访的时段。`,
    },
    curves[0].some(({ observed }) => observed?.fitted) && {
      en: "Points describe only those still seen, whereas curves allow for those who left; dotted lines are the model's fitted values for those still seen.",
      zh: "点只反映仍在随访的个体，而曲线同时考虑了已退出者；虚线为模型对仍在随访个体的拟合值。",
    },
    withLines &&
      (k > 1
        ? {
            en: "Thin lines are subjects, in the colour of their likeliest class.",
            zh: "细线为个体，颜色表示其最可能的类别。",
          }
        : { en: "Thin lines are subjects.", zh: "细线为个体。" }),
    scales.some(({ logarithmic }) => logarithmic) && {
      en: "The vertical axis is logarithmic.",
      zh: "纵轴为对数刻度。",
    },
    scales.some(({ levels }) => levels) && {
      en: "The shaded panes give the estimated share at each level.",
      zh: "下方的面积图为各等级的估计占比。",
    },
    result.coding.covariates.length > 0 && {
      en: "Curves are at the mean of the covariates.",
      zh: "曲线对应协变量取均值的情形。",
    },
    isBands(result) && bandsNote,
  ];
  return sentences(...parts);
}

export function classFigures({ result, study, k, choices }: Chosen<GrowthResult>): Topical<FigureSpec>[] {
  const fit = finishedFit(result, k);
  if (!fit) return [];
  const scales = valueScales(result, study);
  const someLines = study && scales.some(({ withoutLines }) => !withoutLines);
  const lines = someLines ? { panel: study.panel, assignment: fit.assignment } : undefined;
  const data: Curves = {
    coding: result.coding,
    curves: seenCurves(result, fit, study),
    shares: k > 1 ? sharesOf(fit) : undefined,
    scales,
    lines,
  };
  const withLines = !choices.hideLines && lines !== undefined;
  const beside = besideOf(result, fit);
  const drawLarge = (options: ChartOptions) => {
    const drawn = { ...data, lines: withLines ? lines : undefined };
    const shares = levelSharesOf(result, fit, drawn.curves);
    // The credit goes under the last.
    const lookAt = (place: number) => (place < shares.length ? { ...options, credit: undefined } : options);
    const curves = curvesChart(drawn, lookAt(0), beside?.panes(options));
    return stacked([curves, ...shares.map((each, at) => sharesChart(each, lookAt(at + 1)))]);
  };
  const group = groupWords(result);
  const title =
    k > 1
      ? { en: `Trajectories of ${k} ${group.many}`, zh: `${k} 个${group.zh}的轨迹` }
      : curveMeanings(result).medians
        ? { en: "Median trajectory", zh: "中位数轨迹" }
        : { en: "Mean trajectory", zh: "平均轨迹" };
  const caption = trajectoryCaption(result, k, data, withLines);
  const large: Topical<FigureSpec> = {
    id: "trajectories",
    topic: "classes",
    title: beside ? joined({ en: ", and ", zh: "及" }, title, beside.subject) : title,
    explanation: beside ? joined(separators.sentence, caption, beside.caption) : caption,
    findsSubjects: lines !== undefined,
    from: [fit.classes, study, withLines],
    draw: drawLarge,
  };
  const members: Topical<FigureSpec> = {
    id: "members",
    topic: "classes",
    title: { en: `Subjects by ${group.one}`, zh: `各${group.zh}的个体轨迹` },
    explanation: {
      en: "Each class's curve over the subjects assigned to it. The spread of the lines shows how alike its members are.",
      zh: "各类别的曲线及归入该类的个体。细线的分散程度反映类内个体的相似程度。",
    },
    from: [fit.classes, study],
    draw: (options) => membersChart(data, options),
  };
  return k > 1 && lines ? [large, members] : [large];
}

export function transformFigure({ result, k }: Chosen<GrowthResult>): Topical<FigureSpec>[] {
  const transforms = finishedFit(result, k)?.transforms;
  if (!transforms) return [];
  return [
    {
      id: "transform",
      topic: "estimates",
      title: { en: "The estimated transform", zh: "估计的变换" },
      explanation: {
        en: "The scale on which the model is fitted, against the measured value, with its 95% confidence band. Where it is steeper than the dashed straight line, one unit stands for a larger change.",
        zh: "模型所用的尺度与实测值的关系，阴影为 95% 置信带。曲线比虚线（直线）更陡之处，一个单位代表更大的变化。",
      },
      from: [transforms],
      draw: (options) => transformChart(result.coding, transforms, options),
    },
  ];
}
