// An alluvial diagram: columns of groups, and ribbons for those who pass from one column to the next.

import { sum } from "d3-array";
import { sankey, sankeyLinkHorizontal } from "d3-sankey";
import { formatNumber } from "../numbers.ts";
import { chart, type Size } from "./frame.ts";
import type { LegendItem } from "./legend.ts";
import type { ClassStyle, Look } from "./options.ts";
import { inks } from "./palette.ts";
import { element, shorten } from "./svg.ts";

export interface Flow {
  /** Groups are drawn from the bottom up, as their curves lie. */
  columns: { label: string; groups: Pick<ClassStyle, "name" | "colour">[] }[];
  /** For each step, how many go from each group (row) to each group of the next column. */
  steps: readonly (readonly (readonly number[])[])[];
  /** Which end gives a ribbon its colour. */
  colourBy?: "source" | "target";
  legend?: LegendItem[];
  height?: number;
}

interface Group {
  id: string;
  column: number;
  place: number;
  name: string;
  colour: string;
}

const placeOf = (end: unknown) => (end as Group).place;

function drawFlow({ columns, steps, colourBy = "source" }: Flow, { width, height }: Size, { document, theme }: Look) {
  const links = steps
    .flatMap((step, column) =>
      step.flatMap((row, from) =>
        row.map((value, to) => ({ source: `${column}:${from}`, target: `${column + 1}:${to}`, value })),
      ),
    )
    .filter(({ value }) => value > 0);
  const linked = new Set(links.flatMap(({ source, target }) => [source, target]));
  const nodes = columns
    .flatMap(({ groups }, column) =>
      groups.map(({ name, colour }, place) => ({ id: `${column}:${place}`, column, place, name, colour })),
    )
    .filter(({ id }) => linked.has(id));
  const graph = sankey<Group, object>()
    .nodeId(({ id }) => id)
    .nodeAlign((node) => (node as Group).column)
    .nodeSort((a, b) => b.place - a.place)
    .linkSort((a, b) => placeOf(b.target) - placeOf(a.target) || placeOf(b.source) - placeOf(a.source))
    .nodeWidth(12)
    .nodePadding(10)
    .extent([
      [22, 8],
      [width - 22, height - 30],
    ])({ nodes, links });
  const total = sum(steps[0].flat());
  const amount = (value = 0) => `${formatNumber(value, "integer")} (${formatNumber(value / total, "percent")})`;
  const ribbons = graph.links.map((link) => {
    const ends = { source: link.source as Group, target: link.target as Group };
    const d = sankeyLinkHorizontal()(link) ?? "";
    const style = {
      d,
      fill: "none",
      stroke: ends[colourBy].colour,
      "stroke-opacity": 0.35,
      "stroke-width": Math.max(0.5, link.width ?? 0),
    };
    return element(
      document,
      "path",
      style,
      element(document, "title", {}, `${ends.source.name} → ${ends.target.name}: ${amount(link.value)}`),
    );
  });
  const gap = (width - 56) / (columns.length - 1);
  const boxes = graph.nodes.flatMap(({ x0 = 0, y0 = 0, y1 = 0, colour, name, value = 0, column }) => {
    const box = { x: x0, y: y0, width: 12, height: Math.max(1, y1 - y0), rx: 2, fill: colour };
    const last = column === columns.length - 1;
    const halo = { stroke: inks[theme].paper, "stroke-width": 3, "stroke-opacity": 0.6, "paint-order": "stroke" };
    const place = {
      x: last ? x0 - 4 : x0 + 16,
      y: (y0 + y1) / 2 + 4,
      "text-anchor": last ? "end" : "start",
      "font-size": 11.5,
      ...halo,
    };
    const share = value < 0.005 * total ? "<1%" : `${Math.round((100 * value) / total)}%`;
    return [
      element(document, "rect", box, element(document, "title", {}, `${name}: ${amount(value)}`)),
      ...(gap >= 80 ? [element(document, "text", place, share)] : []),
    ];
  });
  const labels = columns.map(({ label }, column) => {
    const end = label.length > 6 && { 0: "start", [columns.length - 1]: "end" }[column];
    const x = 28 + column * gap + (end === "start" ? -24 : end === "end" ? 24 : 0);
    return element(document, "text", { x, y: height - 9, "text-anchor": end || "middle" }, shorten(label, gap));
  });
  return element(document, "g", { fill: "currentColor" }, ...ribbons, ...boxes, ...labels);
}

/** Needs two columns or more. */
export const flowChart = (flow: Flow, look: Look): SVGSVGElement =>
  chart(
    {
      panes: [{ draw: (size) => drawFlow(flow, size, look) }],
      height: flow.height ?? (look.width > 700 ? 380 : 316),
      legend: flow.legend,
    },
    look,
  );
