// Each class's standardised mean on each feature.
import * as Plot from "@observablehq/plot";
import { formatNumber } from "../../numbers.ts";
import { chart } from "../frame.ts";
import { classLegend } from "../legend.ts";
import type { ChartOptions } from "../options.ts";
import { inks } from "../palette.ts";
import { textWidth } from "../svg.ts";

export interface Profiles {
  features: string[];
  /** By class, then by feature. */
  centres: number[][];
  shares: number[];
}

export function profilesChart({ features, centres, shares }: Profiles, options: ChartOptions): SVGSVGElement {
  const ink = inks[options.theme];
  const marks = centres.map((x, c) => {
    const { name, colour, dash, symbol } = options.classes[c];
    const title = x.map((value, f) => `${name}, ${features[f]}: ${formatNumber(value, { decimals: 2 })}`);
    return [
      Plot.line(x, { x, y: features, stroke: colour, strokeWidth: 2, strokeDasharray: dash }),
      Plot.dot(x, { x, y: features, symbol, r: 5, fill: colour, stroke: ink.paper, title }),
    ];
  });
  const plot: Plot.PlotOptions = {
    marginLeft: 16 + Math.max(...features.map((name) => textWidth(name))),
    x: { label: { en: "SDs from the mean", zh: "与均值相差的标准差数" }[options.language], inset: 12 },
    y: { type: "point", domain: features, label: null, tickSize: 0 },
    marks: [Plot.gridY({ stroke: ink.grid, strokeOpacity: 1 }), Plot.ruleX([0], { stroke: ink.muted }), marks],
  };
  const legend = classLegend(options.classes, shares);
  return chart({ panes: [{ plot }], height: 80 + 44 * features.length, legend }, options);
}
