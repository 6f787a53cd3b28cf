import * as Plot from "@observablehq/plot";
import { range } from "d3-array";
import { criteriaChart } from "../../charts/criteria.ts";
import { grid } from "../../charts/frame.ts";
import { inks } from "../../charts/palette.ts";
import type { Stage } from "../lesson.ts";
import { caption, stagedChart } from "../panes.ts";
import { type ChoosingAnswer, type ChoosingValues, replicates, statistics } from "./run.ts";

export function criteriaByK({ result: { fits, best } }: ChoosingAnswer, _: ChoosingValues, stage: Stage) {
  const measures = (["bic", "aic"] as const).map((criterion) => ({
    name: criterion.toUpperCase(),
    values: fits.map((fit) => fit[criterion]),
    best: best[criterion],
  }));
  const label = { en: "Lower is better", zh: "越小越好" }[stage.language];
  return criteriaChart({ ks: fits.map(({ k }) => k), panes: [{ label, measures }], height: stage.height }, stage);
}

export function bootstrapChart({ chiSquare, bootstrap }: ChoosingAnswer, { test }: ChoosingValues, stage: Stage) {
  const { language } = stage;
  const ink = inks[stage.theme];
  const most = statistics[statistics.length - 1];
  const counts = range(most).map(() => 0);
  for (const statistic of bootstrap?.distribution ?? []) counts[Math.min(most - 1, Math.floor(statistic))]++;
  // The replicates that the chi-square expects in a bar of width 1, from the slope of its tail.
  const expected = range(0, statistics.length - 10, 10).map((at) => [
    statistics[at + 5],
    (replicates * (chiSquare.tails[at] - chiSquare.tails[at + 10])) / statistics[10],
  ]);
  const top = Math.max(0.22 * replicates, ...counts);
  const own = bootstrap?.statistic;
  const ownLabel = (value: number) =>
    ({ en: "Our data: ", zh: "实际数据：" })[language] + value.toFixed(1) + (value > most ? " →" : "");
  const plot = {
    marginLeft: 48,
    x: {
      label: {
        en: `Likelihood ratio, ${test} classes against ${test - 1}`,
        zh: `似然比统计量：${test} 类对 ${test - 1} 类`,
      }[language],
      domain: [0, most],
    },
    y: { label: { en: "Simulated samples", zh: "模拟样本数" }[language], domain: [0, top] },
    marks: [
      grid(stage),
      Plot.rectY(counts, {
        x1: (_, at) => at,
        x2: (_, at) => at + 1,
        y: counts,
        fill: ink.accent,
        fillOpacity: 0.6,
        insetLeft: 1,
      }),
      Plot.line(expected, { stroke: ink.warning, strokeWidth: 3 }),
      Plot.ruleX([chiSquare.cutOff], { stroke: ink.warning, strokeWidth: 1.5, strokeDasharray: "5 4" }),
      own === undefined
        ? null
        : [
            own <= most ? Plot.ruleX([own], { stroke: ink.text, strokeWidth: 2.5 }) : null,
            caption(ownLabel(own), stage, {
              x: [Math.min(own, most)],
              frameAnchor: "top",
              textAnchor: own > most / 2 ? "end" : "start",
              dx: own > most / 2 ? -6 : 6,
              fontWeight: 650,
            }),
          ],
      caption({ en: "χ²'s 5% point", zh: "χ² 的 5% 界值" }[language], stage, {
        x: [chiSquare.cutOff],
        frameAnchor: "top",
        textAnchor: "start",
        dx: 6,
        dy: 26,
        fill: ink.warning,
      }),
    ],
  };
  const legend = [
    { label: "Bootstrap", colour: ink.accent, shape: "box" as const, opacity: 0.6 },
    {
      label: { en: `χ², ${chiSquare.freedom} df`, zh: `χ²（自由度 ${chiSquare.freedom}）` }[language],
      colour: ink.warning,
    },
  ];
  return stagedChart({ plot }, legend, stage);
}
