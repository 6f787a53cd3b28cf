import * as Plot from "@observablehq/plot";
import { bin, mean, range, sum } from "d3-array";
import { grid } from "../../charts/frame.ts";
import { inks } from "../../charts/palette.ts";
import type { Stage } from "../lesson.ts";
import { coursesPane, curvesOf, ownVariance, sharesLegend, stagedChart } from "../panes.ts";
import { type SkewAnswer, type SkewValues, waves } from "./run.ts";

const domain: [number, number] = [0, 90];

export function classesChart({ panel, times, fit }: SkewAnswer, _: SkewValues, stage: Stage) {
  const pane = coursesPane({ panel, assignment: fit.assignment, curves: curvesOf(fit, times), domain }, stage);
  return stagedChart(pane, sharesLegend(fit, stage), stage);
}

/** People's mean scores, under the bell that each class implies for them. */
export function bellsChart({ panel, fit }: SkewAnswer, { subjects }: SkewValues, stage: Stage) {
  const { language } = stage;
  const ink = inks[stage.theme];
  const [width, middle] = [3, (waves - 1) / 2];
  const means = range(subjects).map((i) => mean(panel.outcomes[0].subarray(i * waves, (i + 1) * waves)) as number);
  const bars = bin()
    .domain(domain)
    .thresholds(range(width, domain[1], width))(means);
  const x = range(domain[0], domain[1], 0.5);
  const bells = fit.classes.map((each) => {
    const [[level, slope], [residual]] = [each.growth, each.residualVariance] as number[][];
    const variance = ownVariance(each, middle) + residual / waves;
    const peak = (subjects * width * each.share) / Math.sqrt(2 * Math.PI * variance);
    return x.map((score) => peak * Math.exp(-((score - level - slope * middle) ** 2) / (2 * variance)));
  });
  const plot = {
    marginLeft: 52,
    x: { label: { en: "A person's mean score", zh: "个体的平均得分" }[language], domain },
    y: { label: { en: "People", zh: "人数" }[language], nice: true },
    marks: [
      grid(stage),
      Plot.rectY(bars, { x1: "x0", x2: "x1", y: "length", fill: ink.muted, fillOpacity: 0.3, insetLeft: 1 }),
      bells.map((y, at) => [
        Plot.areaY(x, { x, y2: y, y1: 0, z: null, fill: stage.classes[at].colour, fillOpacity: 0.2 }),
        Plot.line(x, { x, y, stroke: stage.classes[at].colour, strokeWidth: 3 }),
      ]),
      Plot.line(x, { x, y: (_, at) => sum(bells, (bell) => bell[at]), stroke: ink.text, strokeDasharray: "4 3" }),
    ],
  };
  const legend = [
    { label: { en: "Data", zh: "观测值" }[language], colour: ink.muted, shape: "box" as const, opacity: 0.3 },
    { label: { en: "Sum of the classes", zh: "各类别之和" }[language], colour: ink.text, dash: "4 3" },
  ];
  return stagedChart({ plot }, legend, stage);
}
