import { range } from "d3-array";
import type { GrowthResult } from "../../../wasm/growth/result.ts";
import type { BootstrapTest } from "../../../wasm/likelihood/result.ts";
import { withPool } from "../../../wasm/pool/pool.ts";
import { cohortData, simulateCohort } from "../cohort.ts";
import type { Seeded } from "../controls.ts";
import { fitDataset, starts } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

export type ChoosingValues = { gap: number; test: number };

export const replicates = 200;
/** Of the statistic, from 0 to 24, finely enough to draw the chi-square and to read off its 5% point. */
export const statistics = range(2401).map((at) => at / 100);

export interface ChoosingAnswer {
  result: GrowthResult;
  /** The chi-square that a textbook would use: P(χ² > x) at each of `statistics`. */
  chiSquare: { freedom: number; tails: number[]; cutOff: number };
  bootstrap?: BootstrapTest;
}

export function dataset({ gap, seed }: Seeded<Pick<ChoosingValues, "gap">>) {
  const classes = [-gap / 2, gap / 2].map((away) => ({ first: 42, middle: 51 + away / 2, last: 52 + away, weight: 1 }));
  const cohort = simulateCohort({ classes, subjects: 150, waves: 5, noise: 3, levelSd: 8, changeSd: 6 }, seed);
  return {
    ...cohort,
    recipe: { data: cohortData, model: { method: "gmm" as const, degree: 2 }, k: [1, 2, 3, 4], starts, seed },
  };
}

export async function run(values: Seeded<ChoosingValues>, { signal, onPartial }: RunOptions<ChoosingAnswer> = {}) {
  const data = dataset(values);
  const result = await fitDataset(data, { signal });
  const freedom = result.fits[1].parameters - result.fits[0].parameters;
  const tails = await withPool({ signal }, (pool) => pool.call("chiSquareTails", [statistics, freedom]));
  const chiSquare = { freedom, tails, cutOff: statistics[tails.findIndex((tail) => tail <= 0.05)] };
  const answerOf = (bootstrap?: BootstrapTest): ChoosingAnswer => ({ result, chiSquare, bootstrap });
  onPartial?.(answerOf());

  const recipe = { ...data.recipe, k: [values.test], tests: ["blrt" as const], replicates, stopEarly: false };
  const onUpdate = ({ fits: [fit] }: { fits: object[] }) =>
    "blrt" in fit && onPartial?.(answerOf(fit.blrt as BootstrapTest));
  return answerOf((await fitDataset({ ...data, recipe }, { signal, onUpdate })).fits[0].blrt);
}

/** How often the chi-square would add a class to samples that were drawn without it. */
export const falseAlarms = ({ distribution }: BootstrapTest, cutOff: number): number =>
  distribution.filter((statistic) => statistic > cutOff).length / distribution.length;
