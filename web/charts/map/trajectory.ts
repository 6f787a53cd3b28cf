// The small chart of one region's series.
import * as Plot from "@observablehq/plot";
import { extent, quantile, range } from "d3-array";
import type { Study } from "../../../wasm/study/study.ts";
import { outcomeAxis, timeAxis } from "../axes.ts";
import { chart, grid, type Pane } from "../frame.ts";
import { extentOf } from "../lines.ts";
import type { ChartOptions } from "../options.ts";

// Where nine in ten values lie, judged from a few thousand.
function usualRange(values: Float64Array): number[] {
  const sample = range(0, values.length, Math.ceil(values.length / 2000)).map((at) => values[at]);
  return [0.05, 0.95].flatMap((share) => quantile(sample, share) ?? []);
}

/** A pane for each outcome. Its scale takes in most of the other series too, so that regions can be compared. */
export function trajectoryPanes(
  { panel, coding }: Study,
  series: number,
  colour: string,
  options: ChartOptions,
): Pane[] {
  const axis = timeAxis(coding.time, options);
  const own = (values: Float64Array) => Array.from(values.subarray(panel.first[series], panel.first[series + 1]));
  const x = own(panel.time).map(axis.at);
  return panel.outcomes.map((values, outcome) => {
    const { label, ...scale } = outcomeAxis(coding, outcome, options);
    const y = own(values);
    return {
      title: label ?? undefined,
      plot: {
        x: { ...axis.scale, domain: extentOf(panel.time).map(axis.at) },
        y: { ...scale, domain: extent([...usualRange(values), ...y]), inset: 4 },
        marks: [
          grid(options, { tickSpacing: 30 }),
          Plot.line(x, { x, y, stroke: colour, strokeWidth: 2.5 }),
          x.length <= 40 ? Plot.dot(x, { x, y, fill: colour, r: 2.5 }) : null,
        ],
      },
    };
  });
}

export function trajectoryChart(panes: Pane[], options: ChartOptions): SVGSVGElement {
  const small = panes.slice(0, 2).map(({ title, plot }) => ({
    title,
    plot: {
      ...plot,
      marginLeft: 40,
      marginBottom: 34,
      x: { ...plot?.x, label: null, ticks: 3 },
      y: { ...plot?.y, label: null, tickSpacing: 30 },
    },
  }));
  return chart({ panes: small, height: 135 }, options);
}
