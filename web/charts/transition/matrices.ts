// Transition matrices as heat maps.
import * as Plot from "@observablehq/plot";
import { range } from "d3-array";
import { formatNumber } from "../../numbers.ts";
import { chart } from "../frame.ts";
import type { ChartOptions } from "../options.ts";
import { inks } from "../palette.ts";

export interface TitledMatrix {
  title: string;
  /** Probabilities, with a row for each class that is left. */
  values: readonly (readonly number[])[];
}

export function matricesChart(matrices: TitledMatrix[], options: ChartOptions, note?: string): SVGSVGElement {
  const { classes, language, theme, width } = options;
  const ink = inks[theme];
  const domain = range(1, classes.length + 1);
  const leastWidth = Math.min(width, Math.max(210, 70 + 40 * classes.length));
  const columns = Math.ceil(matrices.length / Math.ceil(matrices.length / Math.floor(width / leastWidth)));
  const side = Math.min(width / columns - 70, 90 * classes.length);
  return chart(
    {
      leastWidth,
      height: Math.round(Math.min(side, 56 * classes.length)) + 58,
      note,
      legend: classes.map(({ name, colour }, at) => ({ label: `${at + 1}. ${name}`, colour, shape: "box" })),
      panes: matrices.map(({ title, values }) => {
        const cells = values.flatMap((row, from) => row.map((p, to) => ({ from: from + 1, to: to + 1, p })));
        const tip = ({ from, to, p }: (typeof cells)[number]) =>
          `${classes[from - 1].name} → ${classes[to - 1].name}: ${formatNumber(p, "percent")}`;
        const labelled = (strong: boolean) =>
          Plot.text(
            cells.filter(({ p }) => side > 30 * classes.length && p > 0.72 === strong),
            { x: "to", y: "from", text: ({ p }) => p.toFixed(2), fill: strong ? ink.paper : ink.text, title: tip },
          );
        return {
          title,
          plot: {
            marginTop: 6,
            marginLeft: 48,
            marginRight: width / columns - side - 48,
            x: { domain, label: { en: "To", zh: "转入" }[language], tickSize: 0, padding: 0.04 },
            y: { domain, label: { en: "From", zh: "转出" }[language], tickSize: 0, padding: 0.04 },
            opacity: { domain: [0, 1], range: [0.04, 0.95] },
            marks: [
              Plot.cell(cells, { x: "to", y: "from", fill: ink.accent, fillOpacity: "p", rx: 3, title: tip }),
              labelled(false),
              labelled(true),
            ],
          },
        };
      }),
    },
    options,
  );
}
