import { cohortData, simulateCohort, straight } from "../cohort.ts";
import type { Seeded } from "../controls.ts";
import { fitDataset, starts } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

export type SkewValues = { skewness: number; subjects: number };

export const waves = 5;

export function dataset({ skewness, subjects, seed }: Seeded<SkewValues>) {
  const population = { classes: [straight(25, 37)], subjects, waves, noise: 2.5, levelSd: 10, changeSd: 5, skewness };
  const recipe = { data: cohortData, model: { method: "gmm" as const, degree: 1 }, k: [1, 2, 3], starts, seed };
  return { ...simulateCohort(population, seed), recipe };
}

export async function run(values: Seeded<SkewValues>, { signal }: RunOptions = {}) {
  const data = dataset(values);
  const { fits, best, times } = await fitDataset(data, { signal });
  return { panel: data.panel, times, single: fits[0], fit: fits[(best.bic ?? 1) - 1] };
}

export type SkewAnswer = Awaited<ReturnType<typeof run>>;
