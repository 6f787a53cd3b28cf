// Opens the core's planner of models on a study.
import type { Output } from "../core-types.ts";
import type { GrowthSpec } from "../growth/spec.ts";
import type { Planner } from "../pool/planner.ts";
import type { Pool } from "../pool/pool.ts";
import type { AskedStandards } from "../standards.ts";
import type { Coding } from "../study/study.ts";

export type Groundwork = Output<"groundworkFor">;

/** Models are compared for at most so many. More are the items of a questionnaire, rather than trajectories. */
export const mostOutcomes = 4;

export const declaredOf = ({ levels, limits: [lower, upper] = [null, null] }: Coding["outcomes"][number]) => ({
  words: levels !== undefined,
  lower,
  upper,
});

export async function withSelection<Value>(
  { testbed: { panel, subjects }, outcomes, times }: Groundwork,
  given: GrowthSpec,
  recipe: AskedStandards & { seed: number; k?: number[] },
  pool: Pool,
  ask: (planner: Planner<"SelectionPlanner">) => Promise<Value>,
): Promise<Value> {
  const { leastShare = null, leastPosterior = null, strictShare = null } = recipe;
  const testbed = pool.share("Testbed", [panel, { leastShare, leastPosterior, strictShare }]);
  const setting = { outcomes, times, given, subjects: subjects.length, seed: recipe.seed };
  try {
    return await ask(testbed.plan("SelectionPlanner", [{ ...setting, mostClasses: recipe.k?.at(-1) ?? null }]));
  } finally {
    testbed.release();
  }
}
