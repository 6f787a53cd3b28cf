import * as Plot from "@observablehq/plot";
import { range } from "d3-array";
import { wholePercent } from "../../../wasm/text.ts";
import { chart, grid } from "../../charts/frame.ts";
import { inks } from "../../charts/palette.ts";
import type { Stage } from "../lesson.ts";
import { coursesPane, curvesOf, linesLegend, stagedChart } from "../panes.ts";
import { type PosteriorAnswer, type PosteriorValues, waves } from "./run.ts";

export function personChart(answer: PosteriorAnswer, { visits }: PosteriorValues, stage: Stage) {
  const { panel, times, fit } = answer;
  const ink = inks[stage.theme];
  const seen = answer.visits.slice(0, visits).map((score, time) => [time, score]);
  const marks = [
    Plot.line(seen, { stroke: ink.text, strokeWidth: 2 }),
    Plot.dot(seen, { fill: ink.text, stroke: ink.paper, r: 6 }),
  ];
  const curves = curvesOf(fit, times);
  const pane = coursesPane(
    { panel, assignment: fit.assignment, curves, domain: [0, 100], strength: 0.3, marks },
    stage,
  );
  const person = { label: { en: "One person", zh: "某个人" }[stage.language], colour: ink.text };
  const legend = [...linesLegend(stage.classes.slice(0, 3)), { ...person, symbol: "circle" as const }];
  return stagedChart(pane, legend, stage);
}

export function certaintyChart({ posteriors, overlaps }: PosteriorAnswer, values: PosteriorValues, stage: Stage) {
  const { language } = stage;
  const ink = inks[stage.theme];
  const parts = posteriors
    .slice(0, values.visits + 1)
    .flatMap((posterior, visits) =>
      posterior.map((share, at) => ({ visits, share, colour: stage.classes[at].colour })),
    );
  const margins = { marginLeft: 46, marginBottom: 42, marginRight: 10 };
  const bars = {
    ...margins,
    x: {
      label: { en: "Visits seen", zh: "已知的随访次数" }[language],
      domain: range(waves + 1),
      type: "band" as const,
    },
    y: { label: null, domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: wholePercent },
    color: { type: "identity" as const },
    marks: [Plot.barY(parts, { x: "visits", y: "share", fill: "colour", stroke: ink.paper })],
  };
  const at = { x: "noise", y: "entropy" };
  const entropy = {
    ...margins,
    x: {
      label: { en: "Noise (SD)", zh: "噪声（标准差）" }[language],
      inset: 10,
      ticks: overlaps.map(({ noise }) => noise),
    },
    y: { label: null, domain: [0.4, 1], ticks: [0.4, 0.6, 0.8, 1] },
    marks: [
      grid(stage, { ticks: [0.4, 0.6, 0.8, 1] }),
      Plot.line(overlaps, { ...at, stroke: ink.muted, strokeWidth: 2 }),
      Plot.dot(
        overlaps.filter(({ noise }) => noise === values.noise),
        { ...at, fill: ink.text, r: 6 },
      ),
    ],
  };
  const panes = [
    { title: { en: "This person's posterior", zh: "此人的后验概率" }[language], plot: bars },
    { title: { en: "The whole fit's entropy", zh: "整个模型的熵" }[language], plot: entropy },
  ];
  return chart({ panes, height: Math.max(150, stage.height / 2 - 11) }, stage);
}
