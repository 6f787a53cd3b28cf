// Whether the recommended classes are real: their separation, and any far better model.

import { rivalOf } from "../auto/rival.ts";
import type { Groundwork } from "../auto/testbed.ts";
import { deciding } from "../likelihood/result.ts";
import type { Pool, Shared } from "../pool/pool.ts";
import { finishedFit } from "../result.ts";
import type { Study } from "../study/study.ts";
import { warningsOf } from "../text.ts";
import { growthNotices } from "./notices.ts";
import type { GrowthResult } from "./result.ts";
import { statingSeparation, withSeparation } from "./separation.ts";
import type { GrowthSpec } from "./spec.ts";

export function withContinuum(result: GrowthResult, continuum: GrowthResult["continuum"]): GrowthResult {
  const best = result.fits.find(({ k }) => k === result.best.bic);
  const chosenBic = best && best.k > 1 ? deciding(best).bic : null;
  if (!continuum || chosenBic === null || continuum.bic >= chosenBic) return result;
  const notice = growthNotices.continuum(continuum.bic, chosenBic);
  const rival = { model: continuum.suggestion, k: 1, bic: continuum.bic, chosenBic, notice };
  return { ...result, continuum, rival, ...warningsOf([...result.notices, notice]) };
}

export async function scrutinised(
  result: GrowthResult,
  { spec, study, groundwork }: { spec: GrowthSpec; study: Study; groundwork?: Groundwork },
  problem: Shared<"GrowthProblem">,
  pool: Pool,
): Promise<GrowthResult> {
  // The criterion can be changed without a refit, and models are always compared by BIC.
  const verdicts = Object.values(result.verdicts).map(({ k }) => k);
  const best = finishedFit(result, result.verdicts.bic.k ?? 0);
  const [rival, ...fits] = await Promise.all([
    groundwork && best && best.k > 1 && !result.rival && rivalOf(result, best, { spec, study, groundwork }, pool),
    ...result.fits.map((fit) => (verdicts.includes(fit.k) ? withSeparation(fit, problem) : fit)),
  ]);
  return statingSeparation({
    ...result,
    fits,
    ...(rival && { rival, ...warningsOf([...result.notices, rival.notice]) }),
  });
}
