// Class curves, with their bands, observed means and raw lines.
import * as Plot from "@observablehq/plot";
import { extent, range } from "d3-array";
import type { Figure } from "../../wasm/result.ts";
import type { Coding } from "../../wasm/study/study.ts";
import { briefDates, namedLevels, outcomeAxis, type TimeAxis, timeAxis, timeScale } from "./axes.ts";
import { chart, grid, type Pane } from "./frame.ts";
import { classLegend } from "./legend.ts";
import { extentOf, type Lines, linesMark, usualExtentOf, withinFrame } from "./lines.ts";
import type { ChartOptions, ClassStyle } from "./options.ts";
import { inks } from "./palette.ts";
import { element } from "./svg.ts";

export interface Curve {
  time: readonly number[];
  mean: readonly Figure[];
  lower?: readonly Figure[];
  upper?: readonly Figure[];
  /** The same class under another model, drawn thin and dashed in ink, so that it shows where the two agree. */
  other?: readonly Figure[];
  /** `fitted` is what the model expects of the very subjects behind each mean. */
  observed?: { time: readonly number[]; mean: readonly number[]; fitted?: readonly Figure[] };
}

/** How an outcome's axis differs from a plain one. */
export interface ValueScale {
  /** Subjects' lines would only zigzag between a few values. */
  withoutLines?: boolean;
  logarithmic?: boolean;
  /** An ordinal outcome's values, and their names. */
  levels?: { values: number[]; names: string[] };
}

export interface Curves {
  coding: Pick<Coding, "time" | "outcomes">;
  /** By outcome, then by class. */
  curves: Curve[][];
  shares?: number[];
  /** Drawn faintly behind the curves. */
  lines?: Pick<Lines, "panel" | "assignment">;
  /** For each outcome. */
  scales?: ValueScale[];
}

/** One class's band, curve and observed means, in that order. */
export function curveMarks(
  { time, mean, lower, upper, other, observed }: Curve,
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
    [
      Plot.line(x, {
        x,
        y: mean,
        stroke: colour,
        strokeWidth,
        strokeDasharray: dash,
        strokeLinecap: "butt",
        clip: true,
      }),
      other &&
        Plot.line(x, { x, y: other, stroke: "currentColor", strokeWidth: 1.3, strokeDasharray: "5 4", clip: true }),
    ],
    observed && [
      observed.fitted &&
        Plot.line(observed.time, {
          x: observed.time.map(axis.at),
          y: observed.fitted,
          stroke: colour,
          strokeWidth: 1.5,
          strokeDasharray: "1 3",
          clip: true,
        }),
      Plot.dot(observed.time, {
        x: observed.time.map(axis.at),
        y: observed.mean,
        symbol,
        r: 4,
        fill: colour,
        stroke: paper,
        strokeWidth: 1,
      }),
    ],
  ];
}

// A polynomial runs wild where its class has no visits, so the data set the scale and curves may only stretch it a little.
function valueDomain(curves: Curve[], raw: number[] = [], stretch = raw.length > 0 ? 0.1 : 0.35): [number, number] {
  const drawn = curves.flatMap(({ mean, lower = [], upper = [], other = [] }) => [
    ...mean,
    ...lower,
    ...upper,
    ...other,
  ]);
  const [least = 0, most = 1] = extent([...drawn.filter((value) => value !== null), ...raw]);
  const [low = least, high = most] = extent([...raw, ...curves.flatMap(({ observed }) => observed?.mean ?? [])]);
  // A curve that allows for those who left may rightly lie far from the means of those who stayed.
  const ofLeavers = curves.flatMap(({ mean, observed }) =>
    raw.length === 0 && observed?.fitted ? [...mean, ...observed.fitted] : [],
  );
  const [lowest = low, highest = high] = extent(ofLeavers, (value) => value);
  const reach = 3 * (high - low);
  const [bottom, top] = [Math.min(low, Math.max(lowest, low - reach)), Math.max(high, Math.min(highest, high + reach))];
  const slack = stretch * (top - bottom) || Infinity;
  return [Math.min(bottom, Math.max(least, bottom - slack)), Math.max(top, Math.min(most, top + slack))];
}

const layered = (marks: Plot.Markish[][]) => [0, 1, 2].map((layer) => marks.map((each) => each[layer]));

/** On a logarithmic axis, the same rule holds for the logarithms, and there is more room to spare. */
function logDomain(curves: Curve[], raw: number[] = []): number[] {
  const logs = (values: readonly Figure[] = []) => values.flatMap((value) => (value ? Math.log(value) : []));
  const ofLogs = curves.map(({ time, mean, lower, upper, observed }) => ({
    time,
    mean: logs(mean),
    lower: logs(lower),
    upper: logs(upper),
    observed: { ...observed, time, mean: logs(observed?.mean) },
  }));
  return valueDomain(ofLogs, logs(raw), raw.length > 0 ? 0.25 : 0.7).map(Math.exp);
}

/** 1, 2, 5, 10, ... within the domain, or only the powers of ten where those would crowd. */
function logTicks([least, most]: number[], limit: number): number[] {
  const powers = range(Math.floor(Math.log10(least)), Math.ceil(Math.log10(most)) + 1);
  const ticksAt = (...steps: number[]) =>
    powers
      .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
      .filter((at) => at >= least && at <= most);
  const decades = ticksAt(1).filter((_, at, all) => at % Math.ceil(all.length / limit) === 0);
  return (
    [ticksAt(1, 1.5, 2, 3, 5, 7), ticksAt(1, 2, 5), ticksAt(1, 3)].find(({ length }) => length <= limit) ?? decades
  );
}

function valueScale({ curves, lines, scales }: Omit<Curves, "coding">, outcome: number, mostTicks: number) {
  const { logarithmic, levels } = scales?.[outcome] ?? {};
  const raw = lines && (logarithmic ? extentOf : usualExtentOf)(lines.panel.outcomes[outcome]);
  if (levels) {
    const { values, names } = levels;
    const ticks = values.filter((_, at) => at % Math.ceil(values.length / mostTicks) === 0);
    const { tickFormat } = namedLevels(values, names);
    return { domain: extent(values) as number[], ticks, tickFormat };
  }
  if (!logarithmic) return { domain: valueDomain(curves[outcome], raw) };
  const domain = logDomain(curves[outcome], raw);
  const ticks = logTicks(domain, mostTicks);
  return { type: "log" as const, domain, ticks: ticks.length > 1 ? ticks : undefined };
}

/** A pane's scales, and the rules that go with them. */
function frameOf(data: Curves, outcome: number, axis: TimeAxis, options: ChartOptions, mostTicks = 10) {
  const { coding, curves, lines, scales } = data;
  const times = [...curves[outcome].flatMap(({ time }) => time), ...(lines ? extentOf(lines.panel.time) : [])];
  const y = valueScale(data, outcome, mostTicks);
  const { values = [], names = [] } = scales?.[outcome].levels ?? {};
  return {
    plot: {
      marginLeft: namedLevels(values, names).marginLeft,
      x: timeScale(axis, extent(times) as number[]),
      y: { ...outcomeAxis(coding, outcome, options), ...y, inset: 8 },
    },
    ticks: y.ticks,
  };
}

/** Whether lines reach beyond the axis. A wild value would press all the curves flat, so it does not set the scale. */
function cutsLines({ lines, scales }: Curves, outcome: number): boolean {
  const { withoutLines, logarithmic, levels } = scales?.[outcome] ?? {};
  if (!lines || withoutLines || logarithmic || levels) return false;
  const values = lines.panel.outcomes[outcome];
  return usualExtentOf(values).some((end, at) => end !== extentOf(values)[at]);
}

const beyondAxis = { en: "Extreme values lie beyond the axis.", zh: "极端取值超出了纵轴范围。" };
const noteOn = (data: Curves, { language }: ChartOptions) =>
  data.curves.some((_, outcome) => cutsLines(data, outcome)) ? beyondAxis[language] : undefined;

function linesBehind(data: Curves, which: { outcome: number; only?: number }, axis: TimeAxis, options: ChartOptions) {
  if (!data.lines || data.scales?.[which.outcome].withoutLines) return null;
  const mark = linesMark({ ...data.lines, ...which }, axis, options, 0.55);
  return cutsLines(data, which.outcome) ? withinFrame(mark, options) : mark;
}

/** All classes together, in a pane for each outcome, and then any panes `beside` them. */
export function curvesChart(data: Curves, options: ChartOptions, beside: Pane[] = []): SVGSVGElement {
  const axis = timeAxis(data.coding.time, options);
  const { paper } = inks[options.theme];
  const panes = data.curves.map((curves, outcome) => {
    const { plot, ticks } = frameOf(data, outcome, axis, options);
    const marks = [
      grid(options, { ticks }),
      linesBehind(data, { outcome }, axis, options),
      layered(curves.map((curve, at) => curveMarks(curve, options.classes[at], axis, paper))),
    ];
    return { plot: { ...plot, marks } };
  });
  return chart(
    {
      panes: [...panes, ...beside],
      leastWidth: beside.length > 0 ? 300 : 360,
      legend: classLegend(options.classes, data.shares),
      note: noteOn(data, options),
    },
    options,
  );
}

/** A pane for each class and outcome: the curve over its own members. */
export function membersChart(data: Curves, options: ChartOptions): SVGSVGElement {
  const axis = timeAxis(data.coding.time, options);
  const labels = classLegend(options.classes, data.shares);
  const panes = data.curves.flatMap((curves, outcome) => {
    const { plot, ticks } = frameOf(data, outcome, axis, options, 6);
    return curves.map((curve, at) => {
      const marks = [
        grid(options, { ticks }),
        linesBehind(data, { outcome, only: at + 1 }, axis, options),
        curveMarks({ ...curve, observed: undefined }, options.classes[at], axis, inks[options.theme].paper),
      ];
      return { title: labels[at].label, plot: { ...plot, marks } };
    });
  });
  // A row holds no more than one outcome's classes.
  const leastWidth = Math.max(250, data.curves.length > 1 ? Math.floor(options.width / data.curves[0].length) : 0);
  return chart({ panes, leastWidth, height: 250, note: noteOn(data, options) }, options);
}

export interface SmallCurves {
  coding: Curves["coding"];
  /** Keeps room for this many panes, while fits are still to come. */
  places?: number;
  scales?: ValueScale[];
  heading?: string;
  /** One outcome's curves of each fit, with the styles of that fit's classes. */
  fits: { title: string; curves: Curve[]; classes: ClassStyle[]; shares: number[] }[];
}

/** A small pane for each k, on one scale. A larger class has a thicker curve. */
export function smallCurvesChart(
  { coding, fits, scales, heading, places = 0 }: SmallCurves,
  options: ChartOptions,
): SVGSVGElement {
  const axis = timeAxis(coding.time, options);
  const bare = fits.map(({ curves }) => curves.map(({ time, mean, observed }) => ({ time, mean, observed })));
  // The names of levels would not fit beside a small pane.
  const unnamed = scales?.map(({ logarithmic }) => ({ logarithmic }));
  const {
    plot: { x, y },
    ticks = 4,
  } = frameOf({ coding, curves: [bare.flat()], scales: unnamed }, 0, axis, options, 5);
  const panes: Pane[] = fits.map(({ title, curves, classes, shares }) => ({
    title,
    plot: {
      marginLeft: 40,
      marginRight: 18,
      marginBottom: 30,
      x: { ...x, label: null, inset: 2, ...(coding.time.origin ? briefDates(x.domain as number[]) : { ticks: 3 }) },
      y: { ...y, label: null, ticks, tickSize: 0 },
      marks: [
        grid(options, { ticks }),
        curves.map(({ time, mean }, at) =>
          curveMarks({ time, mean }, classes[at], axis, inks[options.theme].paper, 1.5 + 3 * shares[at]),
        ),
      ],
    },
  }));
  const blanks = Array.from({ length: places - panes.length }, () => ({
    draw: () => element(options.document, "g", {}),
  }));
  return chart({ panes: [...panes, ...blanks], leastWidth: 150, height: 150, heading }, options);
}
