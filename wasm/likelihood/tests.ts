// Tests of k classes against k - 1, for any likelihood problem.
import type { Pool } from "../pool/pool.ts";
import type { Notice } from "../text.ts";
import type { LikelihoodProblem, Optimum } from "./driver.ts";
import { untestable } from "./notices.ts";
import type { LikelihoodSettings } from "./recipe.ts";
import type { BootstrapTest, LikelihoodFit } from "./result.ts";

export interface Pair {
  smaller: Optimum;
  larger: Optimum;
}

/** Why neither test is defined for this pair, if so. */
export function obstacle({ smaller, larger }: Pair): Notice | undefined {
  const endings = [smaller.candidate.ending, larger.candidate.ending];
  if (endings.includes("collapsed")) return untestable.collapsed;
  return endings.every((ending) => ending === "converged") ? undefined : untestable.unconverged;
}

export async function vlmrTest(
  problem: LikelihoodProblem,
  pair: Pair,
): Promise<Pick<LikelihoodFit, "vlmr" | "lmr"> | Notice> {
  const priority = pair.larger.candidate.solution.k;
  return (await problem.call("vlmr", [pair.smaller, pair.larger], { priority })) ?? untestable.singular;
}

/** Replicates are counted in their own order, so neither the workers nor their timing change the result. */
export async function bootstrapTest(
  problem: LikelihoodProblem,
  pool: Pool,
  { smaller, larger }: Pair,
  { replicates, stopEarly, seed }: LikelihoodSettings,
  onReplicate: (sofar: BootstrapTest) => void,
): Promise<BootstrapTest | Notice> {
  const statistic = Math.max(0, 2 * (larger.candidate.logLik - smaller.candidate.logLik));
  // With this many replicates at or above the statistic, p can no longer end up below 0.05.
  const settled = stopEarly ? Math.max(5, Math.floor(0.05 * (replicates + 1))) : Number.POSITIVE_INFINITY;
  const distribution: number[] = [];
  let reached = 0;
  const test = (finished: boolean): BootstrapTest => ({
    statistic,
    p: (reached + 1) / (distribution.length + 1),
    replicates: distribution.length,
    distribution: [...distribution],
    finished,
    stoppedEarly: finished && distribution.length < replicates,
  });

  const running: Promise<number | null>[] = [];
  for (let counted = 0; distribution.length < replicates && reached < settled; counted++) {
    if (counted - distribution.length > replicates / 5) return untestable.replicatesFail;
    const wanted = counted + Math.min(2 * pool.size - 1, replicates - distribution.length);
    while (running.length < wanted) {
      const job = problem.call("bootstrapStatistic", [smaller.candidate.solution, seed, running.length], {
        priority: 100,
      });
      // Those still running when the verdict is settled are never awaited.
      job.catch(() => {});
      running.push(job);
    }
    const drawn = await running[counted];
    if (drawn === null) continue;
    distribution.push(Math.max(0, drawn));
    if (drawn >= statistic - 1e-6) reached++;
    onReplicate(test(false));
  }
  return test(true);
}
