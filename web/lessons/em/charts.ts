import * as Plot from "@observablehq/plot";
import { range } from "d3-array";
import { grid } from "../../charts/frame.ts";
import { inks } from "../../charts/palette.ts";
import type { Stage } from "../lesson.ts";
import { caption, coursesPane, linesLegend, stagedChart } from "../panes.ts";
import { type EmAnswer, type EmValues, frameOf, rounds, times } from "./run.ts";

export function stepChart({ panel, trace }: EmAnswer, { step }: EmValues, stage: Stage) {
  const frame = frameOf(step);
  const { curves } = trace[frame.curves];
  const earlier = frame.sorting < frame.curves ? (trace[frame.curves - 1]?.curves ?? []) : [];
  const marks = earlier.map((y, at) =>
    Plot.line(times, { x: times, y, stroke: stage.classes[at].colour, strokeWidth: 2, strokeDasharray: "6 5" }),
  );
  const pane = coursesPane(
    {
      panel,
      assignment: trace[frame.sorting]?.assignment,
      curves: curves.map((mean) => ({ time: times, mean })),
      domain: [0, 100],
      marks,
    },
    stage,
  );
  const before = { label: { en: "Before the move", zh: "移动前" }[stage.language], colour: inks[stage.theme].muted };
  const legend = [...linesLegend(stage.classes.slice(0, 3)), { ...before, dash: "6 5" }];
  return stagedChart(pane, legend, stage);
}

export function climbChart({ trace, climbs, best }: EmAnswer, { step }: EmValues, stage: Stage) {
  const { language } = stage;
  const ink = inks[stage.theme];
  const x = range(rounds + 1);
  const own = trace.slice(0, frameOf(step).curves + 1).map(({ logLik }, round) => [round, logLik]);
  const plot = {
    marginLeft: 66,
    x: { label: { en: "Round", zh: "迭代轮数" }[language], domain: [0, rounds], ticks: x, tickFormat: "d", inset: 8 },
    y: { label: { en: "Log-likelihood", zh: "对数似然" }[language], domain: [best - 1000, best + 70], tickFormat: "d" },
    marks: [
      grid(stage),
      Plot.line(
        climbs.flatMap((climb, start) => x.map((round) => ({ start, round, logLik: climb[round] }))),
        { x: "round", y: "logLik", z: "start", stroke: ink.muted, strokeOpacity: 0.3, strokeWidth: 1, clip: true },
      ),
      Plot.ruleY([best], { stroke: ink.text, strokeDasharray: "2 4" }),
      caption({ en: "Best solution", zh: "最优解" }[language], stage, {
        y: [best],
        frameAnchor: "left",
        dx: 6,
        dy: -10,
      }),
      Plot.line(own, { stroke: ink.text, strokeWidth: 3 }),
      Plot.dot(own.slice(-1), { fill: ink.text, r: 6 }),
    ],
  };
  const legend = [
    { label: { en: "This start", zh: "本次" }[language], colour: ink.text },
    { label: { en: "Random starts", zh: "随机初始值" }[language], colour: ink.muted, opacity: 0.4 },
  ];
  return stagedChart({ plot }, legend, stage);
}
