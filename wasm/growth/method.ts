// lgm, lcgm, gmm and gbtm.

import { groundworkForRivals } from "../auto/rival.ts";
import { comparedWith } from "../joint/dropout.ts";
import { leavingParts } from "../joint/parts.ts";
import { choose } from "../likelihood/choice.ts";
import type { Found } from "../likelihood/driver.ts";
import { runLikelihood } from "../likelihood/run.ts";
import { Search } from "../likelihood/search.ts";
import type { Context, Method, Progress } from "../method.ts";
import { summarise } from "../result.ts";
import type { Study } from "../study/study.ts";
import type { Table } from "../study/table.ts";
import { fitContinuum } from "./continuum.ts";
import { DegreeSearch } from "./degrees.ts";
import { describeFit } from "./describe.ts";
import { growthNotices } from "./notices.ts";
import { withoutLeaving } from "./options/leaving.ts";
import { checkRanges, checkVariation, constantSubjects, sparseOutcomes } from "./outcomes.ts";
import { problemFor } from "./problem.ts";
import { type CheckedGrowthRecipe, growthSchemas } from "./recipe.ts";
import { coreRefusals } from "./refusals.ts";
import type { GrowthFit, GrowthResult } from "./result.ts";
import { curveTimes, scheduleOf } from "./schedule.ts";
import { scrutinised, withContinuum } from "./scrutiny.ts";
import { markingSlices, statingSeparation, withSeparation } from "./separation.ts";
import { settle } from "./settle.ts";
import { specOf } from "./spec.ts";

/** What the engine read from the data, and a reader of the estimates needs. */
function measuredIn({ waves, knots, outcomes }: GrowthResult["scaling"]) {
  const [levels, transformKnots] = [outcomes.map(({ levels }) => levels), outcomes.map(({ knots }) => knots)];
  return {
    ...(waves.length > 0 && { waves }),
    ...(knots && { knots }),
    ...(levels.some(Boolean) && { levels }),
    ...(transformKnots.some(Boolean) && { transformKnots }),
  };
}

async function fitAsGiven(study: Study, given: CheckedGrowthRecipe, context: Context<GrowthResult>, table?: Table) {
  const { pool } = context;
  const { panel, coding, ids } = study;
  checkVariation(study);
  const schedule = scheduleOf(panel);
  const settled = settle(given, study, schedule);
  const { recipe, spec } = settled;
  checkRanges(study, spec, table);

  const problem = pool.share("GrowthProblem", [panel, spec, null], { refusals: coreRefusals(coding) });
  const search = new Search(problem, recipe, panel.survey ? await pool.call("designEffectOf", [panel.survey]) : 1);
  const degrees = new DegreeSearch(problem, search, spec);
  const { degree } = recipe.model;
  const uniform = typeof degree !== "string" && spec.leastDegree === spec.degree;
  function optimum(k: number): Promise<Found> {
    if (uniform) return search.optimum(k);
    if (Array.isArray(degree)) return degrees.listed(degree);
    if (degree === "auto") return degrees.pruned(k);
    const activity = { en: `Trying every mix of degrees for k = ${k}`, zh: `正在尝试 ${k} 类的各种阶数组合` };
    return degrees.exhaustive(k, (fraction) => context.progress({ activity, fraction }));
  }

  const times = curveTimes(schedule, spec.knots);
  const brief = 2 * schedule.brief > ids.length ? [growthNotices.briefFollowUp(schedule.brief, ids.length)] : [];
  const untested = panel.survey && recipe.model.method === "lgm" ? [growthNotices.noFitIndices] : [];
  const notices = [...brief, ...untested, ...constantSubjects(study, spec), ...sparseOutcomes(schedule, spec, coding)];
  try {
    // Asked of every worker, so that they prepare the data side by side.
    const [scaling] = await Promise.all(Array.from({ length: pool.size }, () => problem.call("scaling", [])));
    const leaving = await leavingParts(study, recipe, problem);
    const assemble = (fits: GrowthFit[]): GrowthResult => {
      const result = {
        kind: growth.kind,
        recipe,
        ...summarise(study, [...notices, ...leaving.notices]),
        families: spec.outcomes.map(({ family }) => family),
        times,
        ...measuredIn(scaling),
        ...leaving.ofResult,
        scaling,
        ...choose(fits, ids, recipe),
      };
      return statingSeparation(degree === "all" ? degrees.withRanking(result) : result);
    };
    const describe = async (found: Found) => {
      const [summary, fitIndices] = await Promise.all([
        problem.call("summarise", [found, times]),
        recipe.model.method === "lgm" && !spec.event && !spec.dropout && problem.call("fitIndices", [found.candidate]),
      ]);
      const fit = {
        ...(await leaving.describe(found, describeFit(found, summary, spec, study))),
        ...(fitIndices && { fitIndices }),
      };
      return recipe.separate ? markingSlices(await withSeparation(choose([fit], ids, recipe).fits[0], problem)) : fit;
    };
    const blank = { estimates: [], membershipCovariance: [] };
    const untestable = uniform ? undefined : growthNotices.degreesDiffer;
    const fitting = runLikelihood(
      { problem, settings: recipe, optimum, describe, blank, assemble, untestable },
      context,
    );
    // A resampled study, which has no table, is fitted only for its classes.
    if (!table || recipe.rivals === false || recipe.bands) return await fitting;
    // With a single k, the user has not asked how many classes there are.
    const counted = recipe.k.length > 1;
    const [fitted, continuum, groundwork] = await Promise.all([
      fitting,
      fitContinuum(settled, study, schedule, pool, fitting).catch(() => undefined),
      counted ? groundworkForRivals(problem, spec, coding, recipe.seed) : undefined,
    ]);
    const result = withContinuum(fitted, continuum);
    return counted ? await scrutinised(result, { spec, study, groundwork }, problem, pool) : result;
  } finally {
    problem.release();
  }
}

async function fit(study: Study, given: CheckedGrowthRecipe, context: Context<GrowthResult>, table?: Table) {
  const result = await fitAsGiven(study, given, context, table);
  if (!given.model.dropout || !table) return result;
  const plain = { ...result.recipe, model: withoutLeaving(result.recipe.model), tests: [], separate: false };
  const activity = { en: "Fitting again without the dropout model", zh: "正在拟合不含失访模型的对照模型" };
  const aside = {
    pool: context.pool,
    progress: ({ fraction }: Progress) => context.progress({ activity, fraction }),
    publish() {},
  };
  return comparedWith(result, await fitAsGiven(study, plain as CheckedGrowthRecipe, aside), context.pool);
}

export const growth: Method<CheckedGrowthRecipe, GrowthResult> = {
  kind: "growth",
  schemas: growthSchemas,
  needs: ({ model }) => ({
    covariates: model.covariates.map(({ column }) => column),
    predictors: "predictors" in model ? model.predictors : [],
    event: model.event,
    // Autocorrelated residuals at one time would have to be equal, and a wave is one chance to leave.
    onePerTime: model.autocorrelation || model.dropout !== undefined,
  }),
  fit,
  check: ({ recipe, coding, levels }, study, table) => checkRanges(study, specOf(recipe.model, coding), table, levels),
  async score(result, k, panel, pool, ongoing) {
    const { solution } = result.fits.find((fit) => fit.k === k) as GrowthFit;
    const problem = problemFor(result, panel, pool, ongoing);
    const { ownFitted, ...scores } = await problem
      .call("score", [solution, solution.order ?? null])
      .finally(problem.release);
    return ownFitted.length > 0 ? { ...scores, ownFitted } : scores;
  },
};
