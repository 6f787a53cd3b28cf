// A series' counts under its fitted waves.
import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import type { Coding } from "../../../wasm/study/study.ts";
import type { Text } from "../../../wasm/text.ts";
import { tickText, timeAxis } from "../axes.ts";
import { chart, grid, type Pane, type Size } from "../frame.ts";
import type { LegendItem } from "../legend.ts";
import type { ChartOptions, Look } from "../options.ts";
import { classStyles, inks } from "../palette.ts";
import { element } from "../svg.ts";
import { type FittedSeries, perStep, runningSums } from "./lines.ts";

export const waveName = (number: number): Text => ({ en: `Wave ${number}`, zh: `第 ${number} 波` });

// Unlike the classes' colours, since waves and clusters share a page.
const waveColours = ["#9a6fd0", "#1fa7b8", "#e8684a", "#7d9c2b", "#c9679b", "#b08a3e"];

export const waveStyles = (k: number, look: Look) =>
  classStyles(k, look).map(({ colour, dash }, at) =>
    look.theme === "grey" ? { colour, dash } : { colour: waveColours[at % waveColours.length], dash },
  );

const countedOpacity = 0.4;

function legendOf(k: number, look: Look, flagged: boolean[] = []): LegendItem[] {
  const { language } = look;
  const ink = inks[look.theme];
  const doubt = { en: " (size not identified)", zh: "（规模无法确定）" }[language];
  return [
    { label: { en: "Data", zh: "观测值" }[language], colour: ink.muted, opacity: countedOpacity, shape: "box" },
    ...(k > 0 ? [{ label: { en: "Fit", zh: "拟合值" }[language], colour: ink.text }] : []),
    ...waveStyles(k, look).map((style, at) => ({
      ...style,
      label: waveName(at + 1)[language] + (flagged[at] ? doubt : ""),
    })),
  ];
}

function stepTitle(step: number, { origin }: Coding["time"]): Text {
  if (!origin)
    return { en: `New cases per step of ${tickText(step)}`, zh: `每个时间间隔（${tickText(step)}）的新增病例` };
  if (step === 1) return { en: "New cases per day", zh: "每日新增病例" };
  return { en: `New cases per ${tickText(step)} days`, zh: `每 ${tickText(step)} 天新增病例` };
}

function panesOf(data: FittedSeries, coding: Coding, options: ChartOptions): Pane[] {
  const { series, waves } = data;
  const axis = timeAxis(coding.time, options);
  const ink = inks[options.theme];
  const styles = waveStyles(waves.length, options);
  const pane = (title: Text, x: number[], each: Iterable<number>[], fitted: number[], counted: Plot.Markish): Pane => ({
    title: title[options.language],
    plot: {
      x: axis.scale,
      y: {
        label: options.axes?.outcomes?.[0] || coding.outcomes[0].name,
        tickFormat: tickText,
        zero: true,
        nice: true,
      },
      marks: [
        grid(options),
        counted,
        each.map((y, at) =>
          Plot.line(x, { x, y, stroke: styles[at].colour, strokeDasharray: styles[at].dash, strokeWidth: 3 }),
        ),
        waves.length > 0 ? Plot.line(x, { x, y: fitted, stroke: ink.text, strokeWidth: 1.5 }) : null,
      ],
    },
  });
  const shade = { fill: ink.muted, fillOpacity: countedOpacity };
  const daily = perStep(data, 500);
  const corners = daily.bars.flatMap(({ from, to, value }, at) => [
    ...(at > 0 && daily.bars[at - 1].to < from ? [[axis.at(from), Number.NaN]] : []),
    [axis.at(from), value],
    [axis.at(to), value],
  ]);
  const totals = runningSums(data);
  const edges = series.edges.map(axis.at);
  return [
    pane(
      stepTitle(series.step, coding.time),
      daily.times.map(axis.at),
      daily.each,
      daily.fitted,
      Plot.areaY(corners, { x: ([x]) => x, y2: ([, y]) => y, y1: 0, z: null, ...shade }),
    ),
    pane(
      { en: "Cumulative cases", zh: "累计病例" },
      edges,
      totals.each,
      totals.fitted,
      Plot.areaY(edges, { x: edges, y2: totals.counted, y1: 0, z: null, ...shade }),
    ),
  ];
}

/** New cases beside their running total. */
export function wavesChart(data: FittedSeries, coding: Coding, options: ChartOptions): SVGSVGElement {
  const flagged = data.waves.map(({ doubt }) => doubt !== null);
  const legend = legendOf(flagged.length, options, flagged);
  return chart({ panes: panesOf(data, coding, options), leastWidth: 340, legend }, options);
}

export const newCasesPane = (data: FittedSeries, coding: Coding, options: ChartOptions): Pane =>
  panesOf(data, coding, options)[0];

// Drawn by hand: Plot takes too long over hundreds of panes.
function smallPane(data: FittedSeries, [from, to]: number[], look: Look, { width, height }: Size): Element {
  const { document } = look;
  const ink = inks[look.theme];
  const { bars, times, each, fitted } = perStep(data, 70);
  const top = max([...bars.map(({ value }) => value), ...fitted]) || 1;
  const x = (time: number) => (4 + ((width - 16) * (time - from)) / (to - from || 1)).toFixed(1);
  const y = (value: number) => (height - 2 - ((height - 6) * value) / top).toFixed(1);
  const line = (values: number[], style: Record<string, string | number>) =>
    element(document, "path", {
      d: `M${values.map((value, at) => `${x(times[at])},${y(value)}`).join(" ")}`,
      fill: "none",
      ...style,
    });
  const styles = waveStyles(each.length, look);
  const counted = bars.map((bar) => `M${x(bar.from)},${y(0)}V${y(bar.value)}H${x(bar.to)}V${y(0)}`).join("");
  return element(
    document,
    "g",
    { "data-series": data.series.id },
    element(document, "rect", { width, height, fill: ink.paper }),
    element(document, "path", { d: `M4,${y(0)}H${width - 12}`, stroke: ink.grid }),
    element(document, "path", { d: counted, fill: ink.muted, "fill-opacity": countedOpacity }),
    ...each.map((values, at) =>
      line(values, { stroke: styles[at].colour, "stroke-dasharray": styles[at].dash, "stroke-width": 1.75 }),
    ),
    ...(each.length > 0 ? [line(fitted, { stroke: ink.text, "stroke-width": 0.9 })] : []),
  );
}

const inDoubt = ({ waves }: FittedSeries) => waves.some(({ doubt }) => doubt);

/** A small pane for each series, on one time scale and each on its own scale of cases. */
export function smallWavesChart(all: FittedSeries[], coding: Coding, options: ChartOptions): SVGSVGElement {
  const span = [
    Math.min(...all.map(({ series }) => series.edges[0])),
    Math.max(...all.map(({ series }) => series.edges.at(-1) as number)),
  ];
  const panes = all.map((data) => ({
    title: (inDoubt(data) ? "* " : "") + data.series.id,
    draw: (size: Size) => smallPane(data, span, options, size),
  }));
  const [from, to] = span.map(timeAxis(coding.time, options).format);
  const scales = {
    en: `${from} to ${to}. Each pane has its own scale of cases.`,
    zh: `${from}～${to}。每个小图有各自的病例数刻度。`,
  }[options.language];
  const starred = { en: " * A wave's size is not identified.", zh: "* 有的波的规模无法确定。" }[options.language];
  const note = all.some(inDoubt) ? scales + starred : scales;
  const legend = legendOf(max(all, ({ waves }) => waves.length) ?? 0, options);
  return chart({ panes, leastWidth: 140, height: 64, legend, note }, options);
}
