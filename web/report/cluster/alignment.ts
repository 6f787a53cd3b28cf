// The figure of one subject against the centre of their class.
import { type Alignment, alignSeries, type Compared } from "../../../wasm/cluster/apply.ts";
import type { ClusterFit, ClusterResult } from "../../../wasm/cluster/result.ts";
import type { Panel } from "../../../wasm/core-types.ts";
import { withPool } from "../../../wasm/pool/pool.ts";
import { alignmentChart } from "../../charts/cluster/alignment.ts";
import type { FigureSpec } from "../presenter.ts";
import { valueLabel } from "./figures.ts";
import { seriesOf } from "./shown.ts";

const explanations = {
  kmeans: {
    en: "Grey lines join the values that are compared: those at the same time.",
    zh: "灰线连接相互比较的取值，即同一时间的取值。",
  },
  dtw: {
    en: "Grey lines join the values that time warping compares. The second pane is the warping path: below the diagonal the subject is later than the centre, and above it earlier.",
    zh: "灰线连接时间规整后相互比较的取值。第二个图为规整路径：位于对角线下方表示该个体晚于类中心，上方表示早于类中心。",
  },
  kshape: {
    en: "Grey lines join the values that are compared after the best shift. In the second pane, the gap from the diagonal is that shift.",
    zh: "灰线连接最佳平移后相互比较的取值。第二个图中，与对角线的距离即平移量。",
  },
};

export interface Meeting {
  series: Compared;
  alignment: Alignment;
}

/** `c` counts from 0. */
export async function meetingOf(result: ClusterResult, fit: ClusterFit, panel: Panel, subject: number, c: number) {
  const [series] = await seriesOf(result, panel, [subject]);
  const align = withPool({ workers: 1 }, (pool) =>
    alignSeries(pool, result.recipe.model, series.values, fit.classes[c].centre),
  );
  return { series, alignment: await align };
}

export function alignmentFigure(
  result: ClusterResult,
  fit: ClusterFit,
  subject: number,
  c: number,
  meeting: Meeting,
): FigureSpec {
  const { method } = result.recipe.model;
  const id = result.ids[subject];
  return {
    id: "alignment",
    title: { en: `Subject ${id} against the centre`, zh: `个体 ${id} 与类中心的对齐` },
    explanation: explanations[method],
    draw(options) {
      const { name, colour } = options.classes[c];
      const { times, centre: values } = fit.classes[c];
      const data = {
        series: { ...meeting.series, name: { en: `Subject ${id}`, zh: `个体 ${id}` }[options.language] },
        centre: { times, values, name, colour },
        alignment: meeting.alignment,
        time: result.coding.time,
        valueLabel: valueLabel(result, options),
        showsPath: method !== "kmeans",
      };
      return alignmentChart(data, options);
    },
  };
}
