// Each class's Jaccard similarity across bootstrap samples, against the usual thresholds.
import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import type { Spread } from "../../../wasm/validation/result.ts";
import { formatNumber } from "../../numbers.ts";
import { chart } from "../frame.ts";
import type { ChartOptions } from "../options.ts";
import { inks } from "../palette.ts";
import { shorten, textWidth } from "../svg.ts";

export function stabilityChart(spreads: Spread[], thresholds: number[], options: ChartOptions): SVGSVGElement {
  const { classes, width, theme, language } = options;
  const ink = inks[theme];
  const room = Math.min(0.38 * width, max(classes, ({ name }) => textWidth(name)) ?? 0);
  const marksOf = ({ mean, p5, p25, p75, p95 }: Spread, c: number) => {
    const { colour, symbol, name } = classes[c];
    const title = [`${name}: ${formatNumber(mean, { decimals: 2 })}`];
    return [
      Plot.ruleY([c], { x1: [p5], x2: [p95], stroke: colour, strokeWidth: 2 }),
      Plot.ruleY([c], { x1: [p25], x2: [p75], stroke: colour, strokeWidth: 8, strokeOpacity: 0.5 }),
      Plot.dot([c], { x: [mean], y: [c], symbol, r: 6, fill: colour, stroke: ink.paper, title }),
    ];
  };
  const plot: Plot.PlotOptions = {
    marginLeft: room + 16,
    x: {
      label: { en: "Jaccard similarity", zh: "Jaccard 相似系数" }[language],
      domain: [0, 1],
      ticks: [0, ...thresholds, 1],
      tickFormat: String,
      inset: 8,
    },
    y: { type: "point", label: null, tickSize: 0, tickFormat: (c: number) => shorten(classes[c].name, room) },
    marks: [Plot.ruleX(thresholds, { stroke: ink.muted, strokeDasharray: "3 4" }), spreads.map(marksOf)],
  };
  return chart({ panes: [{ plot }], height: 70 + 38 * spreads.length }, options);
}
