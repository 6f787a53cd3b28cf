import { least } from "d3-array";
import type { GrowthFit } from "../../../wasm/growth/result.ts";
import { cohortData, simulateCohort, straight } from "../cohort.ts";
import type { Seeded } from "../controls.ts";
import { fitDataset, starts } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

export type ModelsValues = { model: "lgm" | "lcgm" | "gmm"; gap: number };

const classCounts = { lgm: [1], lcgm: [1, 2, 3, 4, 5], gmm: [1, 2, 3] };

export function dataset({ model, gap, seed }: Seeded<ModelsValues>) {
  const classes = [straight(42, 52 - gap / 2), straight(42, 52 + gap / 2)];
  const cohort = simulateCohort({ classes, subjects: 160, waves: 6, noise: 3, levelSd: 10, changeSd: 5 }, seed);
  const recipe = {
    data: cohortData,
    model: { method: model as "gmm", degree: 1 },
    k: classCounts[model],
    starts,
    seed,
  };
  return { ...cohort, recipe };
}

/** Each model at its best BIC. LGM is the one-class GMM. */
export async function run(values: Seeded<Pick<ModelsValues, "gap">>, { signal }: RunOptions = {}) {
  const lcgm = await fitDataset(dataset({ ...values, model: "lcgm" }), { signal });
  const data = dataset({ ...values, model: "gmm" });
  const gmm = await fitDataset(data, { signal });
  const bestOf = (fits: GrowthFit[]) => least(fits, ({ bic }) => bic ?? Number.POSITIVE_INFINITY) as GrowthFit;
  const chosen = { lgm: gmm.fits[0], lcgm: bestOf(lcgm.fits), gmm: bestOf(gmm.fits) };
  return { panel: data.panel, times: gmm.times, fits: { lcgm: lcgm.fits, gmm: gmm.fits }, chosen };
}

export type ModelsAnswer = Awaited<ReturnType<typeof run>>;
