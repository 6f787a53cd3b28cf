import * as Plot from "@observablehq/plot";
import { range, sum } from "d3-array";
import { type Text, wholePercent } from "../../../wasm/text.ts";
import { inks } from "../../charts/palette.ts";
import type { Stage } from "../lesson.ts";
import { caption, stagedChart } from "../panes.ts";
import { type Distance, type DistancesAnswer, length } from "./run.ts";

export const distanceNames: Record<Distance, Text> = {
  kmeans: { en: "Euclidean", zh: "欧氏距离" },
  dtw: { en: "DTW", zh: "DTW" },
  kshape: { en: "k-Shape", zh: "k-Shape" },
};

const rowHeight = 1.45;

/** From the top: which points of two series the distance pairs, then the three clusters, coloured by true shape. */
export function distanceChart(distance: Distance, { panel, truth, pair, outcomes }: DistancesAnswer, stage: Stage) {
  const { language } = stage;
  const ink = inks[stage.theme];
  const { path, assignment, table, matched } = outcomes[distance];
  const [lower, upper] = [3.35 * rowHeight, 4.35 * rowHeight];
  const links = path.seriesPoints.map((from, at) => {
    const to = path.centrePoints[at];
    return { x1: from, y1: upper + pair[0][from], x2: to, y2: lower + pair[1][to] };
  });
  // Clusters stand in the order of their members' shapes, so that they keep their places as a slider moves.
  const shapeOf = (cluster: number) =>
    sum(table, (row, shape) => shape * row[cluster]) / sum(table, (row) => row[cluster]);
  const order = range(3).sort((a, b) => shapeOf(b) - shapeOf(a));
  const x = range(length);
  const members = truth.flatMap((shape, series) =>
    x.map((time) => ({
      series,
      time,
      y: rowHeight * order.indexOf(assignment[series] - 1) + panel.outcomes[0][series * length + time],
      colour: stage.classes[shape - 1].colour,
    })),
  );
  const heading = (text: Text, y: number) =>
    caption(text[language], stage, { y: [y], frameAnchor: "left", fill: ink.muted });
  const plot = {
    marginTop: 6,
    marginRight: 10,
    marginBottom: 4,
    marginLeft: 4,
    x: { axis: null },
    y: { axis: null, domain: [-0.15, upper + 1.45] },
    color: { type: "identity" as const },
    marks: [
      heading({ en: "Which points it compares", zh: "比较哪些点" }, upper + 1.3),
      Plot.link(links, {
        x1: "x1",
        y1: "y1",
        x2: "x2",
        y2: "y2",
        stroke: ink.muted,
        strokeOpacity: 0.55,
        strokeWidth: 0.8,
      }),
      [upper, lower].map((base, at) =>
        Plot.line(x, { x, y: (time) => base + pair[at][time], stroke: stage.classes[1].colour, strokeWidth: 2.5 }),
      ),
      heading({ en: "The three clusters it finds", zh: "得到的三个聚类" }, 3 * rowHeight),
      Plot.line(members, { x: "time", y: "y", z: "series", stroke: "colour", strokeOpacity: 0.7, strokeWidth: 1.1 }),
    ],
  };
  return stagedChart(
    { title: `${distanceNames[distance][language]} · ${wholePercent(matched ?? 0)}`, plot },
    [],
    stage,
  );
}
