// Pieces that several lessons' charts share, made of the product's own marks.
import * as Plot from "@observablehq/plot";
import { range } from "d3-array";
import type { Panel } from "../../wasm/core-types.ts";
import type { GrowthFit } from "../../wasm/growth/result.ts";
import type { Text } from "../../wasm/text.ts";
import { timeAxis } from "../charts/axes.ts";
import { type Curve, curveMarks } from "../charts/curves.ts";
import { chart, grid, type Pane } from "../charts/frame.ts";
import { classLegend, type LegendItem, legend } from "../charts/legend.ts";
import { extentOf, linesMark } from "../charts/lines.ts";
import type { ChartOptions, ClassStyle } from "../charts/options.ts";
import { inks } from "../charts/palette.ts";
import type { Stage } from "./lesson.ts";

const timeLabel: Text = { en: "Time", zh: "时间" };
export const scoreLabel: Text = { en: "Score", zh: "得分" };

interface Courses {
  panel: Panel;
  /** Without it, the lines are grey. */
  assignment?: ArrayLike<number>;
  curves: Curve[];
  /** It stays put while a slider moves, and widens only for values beyond it. */
  domain: [number, number];
  outcome?: Text;
  strength?: number;
  /** Drawn over the curves. */
  marks?: Plot.Markish;
}

/** Class curves over everyone's own lines. */
export function coursesPane(courses: Courses, options: ChartOptions): Pane {
  const { panel, assignment, curves, domain, outcome = scoreLabel, strength = 0.7, marks } = courses;
  const { language, theme, classes } = options;
  const axis = timeAxis({ name: timeLabel[language] }, options);
  const [least, most] = extentOf(panel.outcomes[0]);
  const lines = { panel, assignment: assignment ?? new Int32Array(panel.first.length - 1).fill(1) };
  const lineOptions = assignment ? options : { ...options, classes: [{ ...classes[0], colour: inks[theme].muted }] };
  const drawn = curves.map((curve, at) => curveMarks(curve, classes[at], axis, inks[theme].paper, 4));
  return {
    plot: {
      marginLeft: 52,
      marginRight: 10,
      x: { ...axis.scale, domain: extentOf(panel.time), inset: 8, ticks: range(extentOf(panel.time)[1] + 1) },
      y: { label: outcome[language], domain: [Math.min(domain[0], least), Math.max(domain[1], most)], inset: 4 },
      marks: [
        grid(options),
        linesMark(lines, axis, lineOptions, strength),
        drawn.map(([band]) => band),
        drawn.map(([, curve]) => curve),
        marks,
      ],
    },
  };
}

export const curvesOf = ({ classes }: GrowthFit, time: number[]): Curve[] =>
  classes.map(({ curve }) => ({ time, mean: curve.mean }));

/** The classes as plain lines, since lessons draw no symbols. */
export const linesLegend = (styles: ClassStyle[], shares?: number[]): LegendItem[] =>
  classLegend(styles, shares).map(({ symbol: _, ...item }) => item);

export const sharesLegend = ({ classes }: { classes: { share: number }[] }, options: ChartOptions) =>
  linesLegend(
    options.classes.slice(0, classes.length),
    classes.map(({ share }) => share),
  );

/** A chart of the stage's height however its legend wraps, so that nothing jumps as a slider moves. */
export function stagedChart(pane: Pane, items: LegendItem[], stage: Stage): SVGSVGElement {
  const above = legend(items, stage).height + (pane.title ? 24 : 0);
  return chart({ panes: [pane], legend: items, height: stage.height + 26 - above }, stage);
}

/** The variance of members' own straight lines at a time: z'Dz, with z = (1, t). */
export function ownVariance({ randomCovariance }: GrowthFit["classes"][number], time: number): number {
  const [[level, both], [, slope]] = randomCovariance as number[][];
  return level + 2 * both * time + slope * time ** 2;
}

/** A label that stays legible over other marks. */
export const caption = (text: string, { theme }: ChartOptions, place: Plot.TextOptions) =>
  Plot.text([text], { fill: inks[theme].text, stroke: inks[theme].paper, strokeWidth: 4, ...place });
