// Class curves, with their bands, observed means and raw lines.
import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import type { Figure } from "../../wasm/result.ts";
import type { Coding } from "../../wasm/study/study.ts";
import { briefDates, outcomeAxis, type TimeAxis, timeAxis, timeScale } from "./axes.ts";
import { chart, grid, type Pane } from "./frame.ts";
import { classLegend } from "./legend.ts";
import { extentOf, type Lines, linesMark } from "./lines.ts";
import type { ChartOptions, ClassStyle } from "./options.ts";
import { inks } from "./palette.ts";
import { element } from "./svg.ts";

export interface Curve {
  time: readonly number[];
  mean: readonly Figure[];
  lower?: readonly Figure[];
  upper?: readonly Figure[];
  observed?: { time: readonly number[]; mean: readonly number[] };
}

export interface Curves {
  coding: Pick<Coding, "time" | "outcomes">;
  /** By outcome, then by class. */
  curves: Curve[][];
  shares?: number[];
  /** Drawn faintly behind the curves. */
  lines?: Pick<Lines, "panel" | "assignment">;
  /** Outcomes, from 0, whose lines would only zigzag between 0 and 1. */
  binary?: number[];
}

/** One class's band, curve and observed means, in that order. */
export function curveMarks(
  { time, mean, lower, upper, observed }: Curve,
  style: ClassStyle,
  axis: TimeAxis,
  paper: string,
  strokeWidth = 3,
) {
  const x = time.map(axis.at);
  const { colour, dash, symbol } = style;
  return [
    [
      Plot.line(x, { x, y: mean, stroke: paper, strokeWidth: strokeWidth + 2.5, strokeOpacity: 0.7, clip: true }),
      lower &&
        upper &&
        Plot.areaY(x, { x, y1: lower, y2: upper, z: null, fill: colour, fillOpacity: 0.25, clip: true }),
    ],
    Plot.line(x, { x, y: mean, stroke: colour, strokeWidth, strokeDasharray: dash, strokeLinecap: "butt", clip: true }),
    observed &&
      Plot.dot(observed.time, {
        x: observed.time.map(axis.at),
        y: observed.mean,
        symbol,
        r: 4,
        fill: colour,
        stroke: paper,
        strokeWidth: 1,
      }),
  ];
}

// A polynomial runs wild where its class has no visits, so the data set the scale and curves may only stretch it a little.
function valueDomain(curves: Curve[], raw: number[] = []): [number, number] {
  const drawn = curves.flatMap(({ mean, lower = [], upper = [] }) => [...mean, ...lower, ...upper]);
  const [least = 0, most = 1] = extent([...drawn.filter((value) => value !== null), ...raw]);
  const [low = least, high = most] = extent([...raw, ...curves.flatMap(({ observed }) => observed?.mean ?? [])]);
  const slack = (raw.length > 0 ? 0.1 : 0.35) * (high - low) || Infinity;
  return [Math.min(low, Math.max(least, low - slack)), Math.max(high, Math.min(most, high + slack))];
}

const layered = (marks: Plot.Markish[][]) => [0, 1, 2].map((layer) => marks.map((each) => each[layer]));

function scalesOf({ coding, curves, lines }: Curves, outcome: number, axis: TimeAxis, options: ChartOptions) {
  const times = [...curves[outcome].flatMap(({ time }) => time), ...(lines ? extentOf(lines.panel.time) : [])];
  const domain = valueDomain(curves[outcome], lines && extentOf(lines.panel.outcomes[outcome]));
  return {
    x: timeScale(axis, extent(times) as number[]),
    y: { ...outcomeAxis(coding, outcome, options), domain, inset: 8 },
  };
}

/** All classes together, in a pane for each outcome. */
export function curvesChart(data: Curves, options: ChartOptions): SVGSVGElement {
  const axis = timeAxis(data.coding.time, options);
  const { paper } = inks[options.theme];
  const panes = data.curves.map((curves, outcome) => ({
    plot: {
      ...scalesOf(data, outcome, axis, options),
      marks: [
        grid(options),
        data.lines && !data.binary?.includes(outcome)
          ? linesMark({ ...data.lines, outcome }, axis, options, 0.55)
          : null,
        layered(curves.map((curve, at) => curveMarks(curve, options.classes[at], axis, paper))),
      ],
    },
  }));
  return chart({ panes, leastWidth: 360, legend: classLegend(options.classes, data.shares) }, options);
}

/** A pane for each class and outcome: the curve over its own members. */
export function membersChart(data: Curves, options: ChartOptions): SVGSVGElement {
  const axis = timeAxis(data.coding.time, options);
  const labels = classLegend(options.classes, data.shares);
  const panes = data.curves.flatMap((curves, outcome) =>
    curves.map((curve, at) => ({
      title: labels[at].label,
      plot: {
        ...scalesOf(data, outcome, axis, options),
        marks: [
          grid(options),
          data.lines && !data.binary?.includes(outcome)
            ? linesMark({ ...data.lines, outcome, only: at + 1 }, axis, options, 0.55)
            : null,
          curveMarks({ ...curve, observed: undefined }, options.classes[at], axis, inks[options.theme].paper),
        ],
      },
    })),
  );
  return chart({ panes, leastWidth: 250, height: 250 }, options);
}

export interface SmallCurves {
  coding: Curves["coding"];
  /** Keeps room for this many panes, while fits are still to come. */
  places?: number;
  /** The first outcome's curves of each fit, with the styles of that fit's classes. */
  fits: { title: string; curves: Curve[]; classes: ClassStyle[]; shares: number[] }[];
}

/** A small pane for each k, on one scale. A larger class has a thicker curve. */
export function smallCurvesChart({ coding, fits, places = 0 }: SmallCurves, options: ChartOptions): SVGSVGElement {
  const axis = timeAxis(coding.time, options);
  const bare = fits.map(({ curves }) => curves.map(({ time, mean, observed }) => ({ time, mean, observed })));
  const { x, y } = scalesOf({ coding, curves: [bare.flat()] }, 0, axis, options);
  const panes: Pane[] = fits.map(({ title, curves, classes, shares }) => ({
    title,
    plot: {
      marginLeft: 40,
      marginRight: 18,
      marginBottom: 30,
      x: { ...x, label: null, inset: 2, ...(coding.time.origin ? briefDates(x.domain as number[]) : { ticks: 3 }) },
      y: { ...y, label: null, ticks: 4, tickSize: 0 },
      marks: [
        grid(options, { ticks: 4 }),
        curves.map(({ time, mean }, at) =>
          curveMarks({ time, mean }, classes[at], axis, inks[options.theme].paper, 1.5 + 3 * shares[at]),
        ),
      ],
    },
  }));
  const blanks = Array.from({ length: places - panes.length }, () => ({
    draw: () => element(options.document, "g", {}),
  }));
  return chart({ panes: [...panes, ...blanks], leastWidth: 150, height: 150 }, options);
}
