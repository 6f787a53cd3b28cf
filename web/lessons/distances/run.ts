import { range } from "d3-array";
import { alignSeries } from "../../../wasm/cluster/apply.ts";
import { withPool } from "../../../wasm/pool/pool.ts";
import { cohortData, panelOf } from "../cohort.ts";
import type { Seeded } from "../controls.ts";
import { agreementWith, fitDataset, rounded, starts, streamOf } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

export type DistancesValues = { shift: number; stretch: number };

export const length = 60;
const perShape = 12;
const noise = 0.04;

const models = {
  kmeans: { method: "kmeans", scale: "none", balanced: false },
  dtw: { method: "dtw", scale: "none", balanced: false },
  kshape: { method: "kshape", balanced: false },
} as const;
export type Distance = keyof typeof models;
export const distances = Object.keys(models) as Distance[];

const bump = (time: number, width = 1.8) => Math.exp(-((time / width) ** 2) / 2);

// One peak, two peaks and three peaks, around time 0.
const shapes = [
  (time: number) => bump(time, 2.6),
  (time: number) => bump(time + 4) + bump(time - 4),
  (time: number) => bump(time + 6.5, 1.5) + bump(time, 1.5) + bump(time - 6.5, 1.5),
];

/** `early` and `slow` run from -1 to 1: how much of the greatest shift and stretch this series has. */
const seriesOf = (shape: number, { shift, stretch }: DistancesValues, early: number, slow: number) =>
  range(length).map((time) => shapes[shape]((time - length / 2 + early * shift) / stretch ** (slow / 2)));

export function dataset(values: Seeded<DistancesValues>) {
  const { uniform, normal } = streamOf(values.seed, 0);
  const truth = range(shapes.length * perShape).map((at) => 1 + (at % shapes.length));
  const series = truth.map((shape) => seriesOf(shape - 1, values, 2 * uniform() - 1, 2 * uniform() - 1));
  const columns = {
    id: truth.flatMap((_, at) => range(length).map(() => at + 1)),
    time: truth.flatMap(() => range(length)),
    outcome: series.flat().map((value) => rounded(value + noise * normal())),
  };
  return {
    columns,
    truth,
    recipe: { data: cohortData, model: models.dtw, k: [shapes.length], starts, seed: values.seed },
  };
}

export async function run(values: Seeded<DistancesValues>, { signal }: RunOptions = {}) {
  const { columns, truth, recipe } = dataset(values);
  const pair = [seriesOf(1, values, 0.7, -1), seriesOf(1, values, -0.7, 1)];
  async function outcomeOf(model: (typeof models)[Distance]) {
    // k-Shape needs its default number of starts, and they are cheap.
    const own = { ...recipe, model, starts: model.method === "kshape" ? undefined : starts };
    const [{ assignment }] = (await fitDataset({ columns, recipe: own }, { signal })).fits;
    const path = await withPool({ signal }, (pool) => alignSeries(pool, model, pair[0], pair[1]));
    return { assignment, path, ...(await agreementWith(truth, assignment, [3, 3], signal)) };
  }
  const [kmeans, dtw, kshape] = [
    await outcomeOf(models.kmeans),
    await outcomeOf(models.dtw),
    await outcomeOf(models.kshape),
  ];
  return { panel: panelOf(columns), truth, pair, outcomes: { kmeans, dtw, kshape } };
}

export type DistancesAnswer = Awaited<ReturnType<typeof run>>;
