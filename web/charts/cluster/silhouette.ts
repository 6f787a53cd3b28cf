// Each subject's silhouette as a bar, class by class.
import * as Plot from "@observablehq/plot";
import type { Figure } from "../../../wasm/result.ts";
import { formatNumber } from "../../numbers.ts";
import { chart } from "../frame.ts";
import { classLegend } from "../legend.ts";
import type { ChartOptions } from "../options.ts";
import { inks } from "../palette.ts";

export interface Silhouettes {
  mean: number;
  classes: { values: number[]; mean: Figure }[];
}

export function silhouetteChart({ mean, classes }: Silhouettes, options: ChartOptions): SVGSVGElement {
  const ink = inks[options.theme];
  const all = classes.flatMap(({ values }) => values);
  const gap = all.length / 25;
  let top = 0;
  const blocks = classes.map(({ values }, c) => {
    const sorted = values.toSorted((a, b) => b - a);
    const x = sorted.flatMap((value) => [value, value]);
    const y = sorted.flatMap((_, at) => [top + at, top + at + 1]);
    const middle = top + values.length / 2;
    top += values.length + gap;
    return { middle, mark: Plot.areaX(x, { x1: 0, x2: x, y, z: null, fill: options.classes[c].colour }) };
  });
  const twoPlaces = (value: Figure) => formatNumber(value, { decimals: 2 });
  const plot: Plot.PlotOptions = {
    marginLeft: 48,
    x: { label: { en: "Silhouette", zh: "轮廓系数" }[options.language], domain: [Math.min(-0.1, ...all), 1] },
    y: {
      label: { en: "Class", zh: "类别" }[options.language],
      domain: [top - gap, 0],
      inset: 4,
      ticks: blocks.map(({ middle }) => middle),
      tickFormat: (_: number, c: number) => String(c + 1),
      tickSize: 0,
    },
    marks: [
      Plot.gridX({ stroke: ink.grid, strokeOpacity: 1 }),
      blocks.map(({ mark }) => mark),
      Plot.ruleX([0], { stroke: ink.muted }),
      Plot.ruleX([mean], { stroke: ink.text, strokeDasharray: "5 3", strokeWidth: 1.5 }),
    ],
  };
  const legend = [
    ...classLegend(options.classes, undefined, "box").map((item, c) => ({
      ...item,
      label: `${item.label} (${twoPlaces(classes[c].mean)})`,
    })),
    { label: `${{ en: "Mean", zh: "总均值" }[options.language]} (${twoPlaces(mean)})`, colour: ink.text, dash: "5 3" },
  ];
  return chart({ panes: [{ plot }], height: 340, legend }, options);
}
