import { range } from "d3-array";
import { specOf } from "../../../wasm/growth/spec.ts";
import { withPool } from "../../../wasm/pool/pool.ts";
import { cohortData, simulateCohort, straight } from "../cohort.ts";
import type { Seeded } from "../controls.ts";
import { fitDataset, streamOf } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

export type EmValues = { start: "good" | "bad"; step: number };

export const rounds = 7;
export const times = range(6);
const randomStarts = 30;
// Long enough for a start that is merely slow to arrive.
const patientRounds = 200;

const population = {
  classes: [straight(22, 22, 2), straight(46, 76), straight(82, 56)],
  subjects: 120,
  waves: times.length,
  noise: 4,
  levelSd: 3.5,
};
const startLevels = { good: [40, 55, 90], bad: [8, 32, 60] };

export function dataset({ seed }: { seed: number }) {
  const recipe = { data: cohortData, model: { method: "lcgm" as const, degree: 1 }, k: [3], seed };
  return { ...simulateCohort(population, seed), recipe };
}

export async function run({ start, seed }: Seeded<Pick<EmValues, "start">>, { signal }: RunOptions = {}) {
  const data = dataset({ seed });
  const { panel } = data;
  const { recipe, coding, fits } = await fitDataset(data, { signal });
  const { uniform } = streamOf(seed, 9);
  const flat = (level: number) => Float64Array.from(times, () => level);
  const rivals = range(randomStarts).map(() => range(3).map(() => flat(100 * uniform())));
  const [trace, climbs] = await withPool({ signal }, (pool) => {
    const problem = pool.share("EmProblem", [panel, specOf(recipe.model, coding, 1)]);
    return Promise.all([
      problem.call("trace", [times, startLevels[start].map(flat), rounds]),
      problem.call("climb", [times, rivals, patientRounds]),
    ]);
  });
  const best = fits[0].logLik as number;
  const stuck = climbs.filter((climb) => !atOptimum(climb[patientRounds], best)).length;
  return { panel, trace, climbs, best, stuck };
}

export const atOptimum = (logLik: number, best: number): boolean => logLik > best - 0.5;

/** Step 0 is the start. Odd steps are E steps, which sort people; even ones are M steps, which move the curves. */
export const frameOf = (step: number) => ({ curves: Math.floor(step / 2), sorting: Math.ceil(step / 2) - 1 });

export type EmAnswer = Awaited<ReturnType<typeof run>>;
