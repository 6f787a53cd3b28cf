// Values of each class over time: residuals with their spread, or the observed means of two classifications.
import * as Plot from "@observablehq/plot";
import { extent, max } from "d3-array";
import type { Coding } from "../../../wasm/study/study.ts";
import type { Course, Spread } from "../../../wasm/validation/result.ts";
import { formatNumber } from "../../numbers.ts";
import { outcomeAxis, type TimeAxis, tickText, timeAxis } from "../axes.ts";
import { chart, grid } from "../frame.ts";
import type { ChartOptions, ClassStyle } from "../options.ts";
import { inks } from "../palette.ts";

const figures = ({ values }: Course, name: keyof Spread) => values.map((spread) => spread[name]);

function meanMarks(course: Course, { colour, dash, symbol, name }: ClassStyle, axis: TimeAxis) {
  const [x, y] = [course.times.map(axis.at), figures(course, "mean")];
  const title = course.values.map(
    ({ mean, count }, at) => `${name}, ${axis.format(course.times[at])}: ${formatNumber(mean)} (n = ${count})`,
  );
  return [
    Plot.line(x, { x, y, stroke: colour, strokeWidth: 2.2, strokeDasharray: dash }),
    Plot.dot(x, { x, y, symbol, r: x.length > 25 ? 1.5 : 3.2, fill: colour, title }),
  ];
}

const timeScaleOf = (courses: Course[], axis: TimeAxis) => ({
  ...axis.scale,
  domain: extent(courses.flatMap(({ times }) => times.map(axis.at))),
  tickSpacing: 90,
  inset: 8,
});

/** A pane for each class, all on one scale. */
export function residualsChart(courses: Course[], time: Coding["time"], options: ChartOptions): SVGSVGElement {
  const axis = timeAxis(time, options);
  const reach =
    max(
      courses.flatMap(({ values }) => values.flatMap(({ p5, p95, mean }) => [p5, p95, mean])),
      (value) => Math.abs(value ?? 0),
    ) || 1;
  const label = { en: "Observed − fitted", zh: "观测值 − 拟合值" }[options.language];
  const panes = courses.map((course, c) => {
    const style = options.classes[c];
    const x = course.times.map(axis.at);
    const band = (lower: keyof Spread, upper: keyof Spread) =>
      Plot.areaY(x, {
        x,
        y1: figures(course, lower),
        y2: figures(course, upper),
        z: null,
        fill: style.colour,
        fillOpacity: 0.16,
      });
    const zero = Plot.ruleY([0], { stroke: inks[options.theme].text });
    return {
      title: style.name,
      plot: {
        x: timeScaleOf(courses, axis),
        y: { label, domain: [-reach, reach], tickFormat: tickText },
        marks: [grid(options), band("p5", "p95"), band("p25", "p75"), zero, meanMarks(course, style, axis)],
      },
    };
  });
  return chart({ panes, leastWidth: 250, height: 230 }, options);
}

export interface Classified {
  title: string;
  courses: Course[];
  styles: ClassStyle[];
}

/** A pane for each classification, on one scale. */
export function sideBySideChart(sides: Classified[], coding: Coding, outcome: number, options: ChartOptions) {
  const axis = timeAxis(coding.time, options);
  const all = sides.flatMap(({ courses }) => courses);
  const domain = extent(all.flatMap((course) => figures(course, "mean")).filter((mean) => mean !== null));
  const panes = sides.map(({ title, courses, styles }) => ({
    title,
    plot: {
      x: timeScaleOf(all, axis),
      y: { ...outcomeAxis(coding, outcome, options), domain, inset: 10 },
      marks: [grid(options), courses.map((course, c) => meanMarks(course, styles[c], axis))],
    },
  }));
  return chart(
    {
      panes,
      leastWidth: 320,
      height: 300,
      legend: sides.flatMap(({ styles }) => styles.map((style) => ({ ...style, label: style.name }))),
    },
    options,
  );
}
