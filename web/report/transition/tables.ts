import { rollups, sum } from "d3-array";
import type { TransitionFit, TransitionResult } from "../../../wasm/transition/result.ts";
import { entropyFormat } from "../../numbers.ts";
import { boundaryNotes, cellOf, classColumns, designNotes, type Fitted, probability } from "../indicators/shown.ts";
import { classCell } from "../names.ts";
import type { Cell, ReportTable, Row } from "../table.ts";
import { stepLabel, waveLabel } from "./words.ts";

export type Moving = Fitted<TransitionResult>;

const commonPaths = 12;

/** Whose transitions a fit's matrices are. */
export const whoseMoves = ({ neverMove, effects }: TransitionFit) =>
  [
    neverMove && {
      en: "The probabilities are those of the movers; stayers never leave their class.",
      zh: "所列为转变者的概率；停留者始终不离开原类别。",
    },
    effects && {
      en: "The probabilities are averaged over the subjects' values of the predictors.",
      zh: "所列为按各个体的预测变量取值平均后的概率。",
    },
  ].filter((note) => note !== undefined);

export const sharesTable = ({ result, fit, names }: Moving): ReportTable => ({
  id: "wave-shares",
  title: { en: "Share of each class at each wave", zh: "各时点的类别占比" },
  columns: [
    { label: { en: "Wave", zh: "时点" } },
    { label: { en: "Subjects seen", zh: "受访个体数" }, format: "integer" },
    ...classColumns(names, "percent"),
    { label: { en: "Entropy", zh: "熵" }, format: entropyFormat(3) },
  ],
  rows: fit.waves.map(({ time, shares, entropy }, at) => ({
    cells: [waveLabel(result, time), result.waveSubjects[at], ...shares.map(cellOf), entropy],
  })),
  notes: [
    {
      en: "The model's shares of all subjects, seen or not, with 95% intervals. Elsewhere, a class's size and share are those of the first wave; the smallest class, and the rule on it, look at the wave where each is largest, and average posteriors pool all visits.",
      zh: "模型估计的全部个体（无论是否受访）的占比及 95% 置信区间。其他表中的类别规模和占比均指首个时点；“最小类占比”及类别是否过小，以各类占比最高的时点为准；平均后验概率合并了所有随访。",
    },
  ],
});

export const transitionsTable = ({ result, fit, names }: Moving): ReportTable => ({
  id: "transition-probabilities",
  title: { en: "Transition probabilities", zh: "转变概率" },
  columns: [{ label: { en: "From", zh: "转出" } }, ...classColumns(names, probability, { en: "To", zh: "转入" })],
  rows: fit.transitionEstimates.flatMap((matrix, step): Row[] => [
    { kind: "heading", cells: [stepLabel(result, step)] },
    ...matrix.map((row, from) => ({ cells: [classCell(names, from), ...row.map(cellOf)] })),
  ]),
  notes: [
    {
      en: "The probability of each class at the next wave, given the class at this one, with its 95% interval. Each row adds up to 1.",
      zh: "已知本时点所属类别时，下一时点属于各类别的概率及其 95% 置信区间。每行之和为 1。",
    },
    ...whoseMoves(fit),
    ...designNotes(result),
    ...boundaryNotes(fit.transitionEstimates.flat(2)),
  ],
});

export function stayersTable({ fit: { stayers, neverMove, waves, assignment }, names }: Moving): ReportTable {
  const first = waves[0].path;
  const kept = first.filter((state, subject) => waves.every(({ path }) => path[subject] === state));
  const counted = (count: number) => ({
    value: count,
    aside: count / assignment.length,
    asideFormat: "percent" as const,
  });
  const { all, byState } = stayers as NonNullable<TransitionFit["stayers"]>;
  return {
    id: "stayers",
    title: { en: "Subjects who never move", zh: "始终未转变的个体" },
    columns: [
      { label: { en: "Always in", zh: "始终属于" } },
      { label: { en: "Estimated share (95% CI)", zh: "估计占比（95% CI）" }, format: "percent" },
      { label: { en: "By likeliest path", zh: "按最可能路径计" }, format: "integer" },
    ],
    rows: [
      ...byState.map((share, at) => ({
        cells: [classCell(names, at), cellOf(share), counted(kept.filter((state) => state === at + 1).length)],
      })),
      { cells: [{ en: "Any one class", zh: "合计" }, cellOf(all), counted(kept.length)] },
      ...(neverMove
        ? [
            {
              kind: "indented" as const,
              cells: [{ en: "Of these, latent stayers", zh: "其中：潜在的停留者" }, cellOf(neverMove), ""],
            },
          ]
        : []),
    ],
    notes: [
      ...(neverMove
        ? [
            {
              en: "Latent stayers cannot move; the rest are movers who happened not to. All shares are of all subjects.",
              zh: "潜在的停留者不会转变，其余为恰好未转变的转变者。各占比均以全部个体为分母。",
            },
          ]
        : []),
      {
        code: "report-estimated-share",
        en: "Report the estimated share. Likeliest paths pass over uncertain moves, and those at missed waves, so they tend to count too many who stay.",
        zh: "请报告估计占比。最可能路径会忽略不确定的转变以及缺访时点上的转变，因此往往高估未转变者。",
      },
    ],
  };
}

export function pathsTable({ fit: { waves, assignment } }: Moving): ReportTable {
  const pathOf = (subject: number) => waves.map(({ path }) => path[subject]).join(" → ");
  const paths = rollups(assignment.keys(), ({ length }) => length, pathOf).sort((a, b) => b[1] - a[1]);
  const others = paths.slice(commonPaths);
  const rest = sum(others, ([, count]) => count);
  const row = (label: Cell, count: number) => ({ cells: [label, count, count / assignment.length] });
  return {
    id: "paths",
    title: { en: "The commonest paths", zh: "最常见的转变路径" },
    columns: [
      { label: { en: "Class at each wave", zh: "各时点的类别" } },
      { label: { en: "Subjects", zh: "个体数" }, format: "integer" },
      { label: { en: "Share", zh: "占比" }, format: "percent" },
    ],
    rows: [
      ...paths.slice(0, commonPaths).map(([path, count]) => row(path, count)),
      ...(rest > 0 ? [row({ en: `Other paths (${others.length})`, zh: `其他路径（${others.length} 种）` }, rest)] : []),
    ],
    notes: [{ en: "Each subject is counted on their likeliest path.", zh: "每个个体按其最可能的路径计数。" }],
  };
}
