// How each state answers: a row for each item, and a point with its interval for each state.
import * as Plot from "@observablehq/plot";
import { max, range } from "d3-array";
import type { Figure } from "../../../wasm/result.ts";
import { formatNumber } from "../../numbers.ts";
import { chart } from "../frame.ts";
import { classLegend } from "../legend.ts";
import type { ChartOptions } from "../options.ts";
import { inks } from "../palette.ts";
import { shorten, textWidth } from "../svg.ts";

export interface Profiles {
  /** Of the axis of values. */
  label: string;
  probabilities: boolean;
  /** `values` has one for each state. */
  rows: { label: string; values: { estimate: number; lower: Figure; upper: Figure }[] }[];
}

export function profilesChart({ label, probabilities, rows }: Profiles, options: ChartOptions): SVGSVGElement {
  const { classes, width, theme } = options;
  const ink = inks[theme];
  const room = Math.min(0.38 * width, max(rows, (row) => textWidth(row.label)) ?? 0);
  const marksOf = ({ colour, dash, symbol, name }: (typeof classes)[number], c: number) => {
    const y = rows.map((_, row) => row + 0.6 * ((c + 0.5) / classes.length - 0.5));
    const [x, x1, x2] = (["estimate", "lower", "upper"] as const).map((key) =>
      rows.map(({ values }) => values[c][key]),
    );
    const title = rows.map((row, at) => `${name}, ${row.label}: ${formatNumber(x[at], { decimals: 2 })}`);
    return [
      Plot.line(y, { x, y, stroke: colour, strokeWidth: 1.2, strokeOpacity: 0.45, strokeDasharray: dash }),
      Plot.ruleY(y, { y, x1, x2, stroke: colour, strokeWidth: 2 }),
      Plot.dot(y, { x, y, symbol, r: 4.5, fill: colour, stroke: ink.paper, strokeWidth: 1, title }),
    ];
  };
  return chart(
    {
      height: 70 + rows.length * (rows.length > 30 ? 20 : Math.max(36, 10 * classes.length, 150 / rows.length)),
      legend: classLegend(classes, undefined, "point"),
      panes: [
        {
          plot: {
            marginLeft: room + 16,
            x: { label, inset: 10, ...(probabilities && { domain: [0, 1] }) },
            y: {
              label: null,
              domain: [rows.length - 0.5, -0.5],
              ticks: range(rows.length),
              tickSize: 0,
              tickFormat: (row: number) => shorten(rows[row].label, room),
            },
            marks: [Plot.gridX({ stroke: ink.grid, strokeOpacity: 1 }), classes.map(marksOf)],
          },
        },
      ],
    },
    options,
  );
}
