// Any measure of fit against the number of classes.
import * as Plot from "@observablehq/plot";
import type { Figure } from "../../wasm/result.ts";
import { formatNumber } from "../numbers.ts";
import { chart, grid } from "./frame.ts";
import type { Look } from "./options.ts";
import { classStyles, inks } from "./palette.ts";
import { textWidth } from "./svg.ts";

export interface Measure {
  name: string;
  /** One for each of `ks`. */
  values: readonly Figure[];
  /** The k to ring. */
  best?: number;
}

export interface Criteria {
  ks: readonly number[];
  /** Measures on one scale share a pane. */
  panes: { label: string; measures: Measure[] }[];
  /** The default is "Number of classes". */
  kLabel?: string;
  height?: number;
}

export function criteriaChart({ ks, panes, kLabel, height = 290 }: Criteria, look: Look): SVGSVGElement {
  const ink = inks[look.theme];
  // Class colours are kept for classes, so measures differ by dash and symbol.
  const styles = classStyles(7, { ...look, theme: "grey" }).map((style, at) => ({
    ...style,
    colour: at === 0 ? ink.text : ink.muted,
  }));
  const marksOf = ({ name, values, best }: Measure, at: number) => {
    const { colour, dash, symbol } = styles[at % styles.length];
    const title = values.map((value, place) => `${name}, k = ${ks[place]}: ${formatNumber(value, { significant: 6 })}`);
    return [
      Plot.line(ks, { x: ks, y: values, stroke: colour, strokeWidth: at === 0 ? 2.2 : 1.3, strokeDasharray: dash }),
      Plot.dot(ks, { x: ks, y: values, symbol, r: 3.5, fill: colour, title }),
      best !== undefined &&
        Plot.dot([best], { x: [best], y: [values[ks.indexOf(best)]], r: 8.5, stroke: ink.accent, strokeWidth: 2 }),
    ].filter((mark) => mark !== false);
  };
  const shared = panes.find(({ measures }) => measures.length > 1)?.measures ?? [];
  return chart(
    {
      leastWidth: 250,
      height,
      legend: shared.map(({ name }, at) => ({ ...styles[at % styles.length], label: name })),
      panes: panes.map(({ label, measures }) => ({
        plot: {
          marginLeft:
            36 +
            Math.max(
              24,
              ...measures.flatMap(({ values }) => values.map((value) => textWidth(formatNumber(value, "integer")))),
            ),
          x: {
            label: kLabel ?? { en: "Number of classes", zh: "类别数" }[look.language],
            ticks: ks,
            tickFormat: "d",
            inset: 16,
          },
          y: { label, inset: 14 },
          marks: [grid(look), measures.map(marksOf).reverse()],
        },
      })),
    },
    look,
  );
}
