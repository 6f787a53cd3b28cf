// auto: chooses a growth model, and fits it as an ordinary recipe.

import { range } from "d3-array";
import type { MethodOutput } from "../core-types.ts";
import { growth } from "../growth/method.ts";
import { hasLeaving, withoutLeaving } from "../growth/options/leaving.ts";
import { checkVariation } from "../growth/outcomes.ts";
import type { CheckedGrowthRecipe } from "../growth/recipe.ts";
import type { GrowthResult } from "../growth/result.ts";
import { type GrowthSpec, specOf } from "../growth/spec.ts";
import { jointNotices } from "../joint/notices.ts";
import { deciding } from "../likelihood/result.ts";
import type { Context, Method } from "../method.ts";
import type { Pool } from "../pool/pool.ts";
import { finishedFit, realClasses } from "../result.ts";
import { resampled, type Study } from "../study/study.ts";
import type { Table } from "../study/table.ts";
import { askAboutBaseline } from "./baseline.ts";
import { countingNotice, explanationOf, readingNotice } from "./explain.ts";
import { modelOf } from "./model.ts";
import { autoSchema, type CheckedAutoRecipe } from "./recipe.ts";
import type { CandidateModel, Selected, Selection } from "./result.ts";
import { declaredOf, type Groundwork, withSelection } from "./testbed.ts";

type Found = Awaited<MethodOutput<"SelectionPlanner", "select">>;

const recipeFor = (asked: CheckedAutoRecipe, spec: GrowthSpec, k: number[]) =>
  ({ ...asked, model: modelOf(spec, asked.model), k, separate: true, rivals: false }) as CheckedGrowthRecipe;

/** Candidates are fitted to the values alone. The chosen one's row follows its final fit, if that is too. */
function candidatesOf(found: Found, result: GrowthResult, { testbed: { subjects } }: Groundwork, pool: Pool) {
  const [first] = found.standings;
  const final = !hasLeaving(result.recipe.model);
  const ownK = final ? result.recommended : first.k;
  const recommended = finishedFit(result, result.recommended ?? 0);
  const own = final
    ? Int32Array.from(subjects, (subject) => recommended?.assignment[subject] ?? 0)
    : first.assignments[Number(ownK) - 1];
  return Promise.all(
    found.standings.map(async ({ spec, role, comparable, assignments, ...standing }): Promise<CandidateModel> => {
      const isFinal = final && role === "chosen";
      const k = isFinal ? ownK : standing.k;
      const bicByK =
        isFinal && subjects.length === result.subjects
          ? range(1, Math.max(...result.fits.map((fit) => fit.k)) + 1)
              .map((at) => finishedFit(result, at))
              .map((fit) => (fit ? deciding(fit).bic : null))
          : standing.bics;
      async function agreementAt(classes: number | null = null) {
        const other = isFinal ? own : assignments[Number(classes) - 1];
        if (!ownK || ownK === 1 || !classes || classes === 1 || !other?.length) return null;
        return (await pool.call("agreementOf", [own, other, ownK, classes])).adjustedRand;
      }
      const [agreement, sameK] = await Promise.all([agreementAt(k), agreementAt(ownK)]);
      const bic = bicByK[Number(k) - 1] ?? null;
      return { model: modelOf(spec, result.recipe.model), role, k, bic, comparable, bicByK, agreement, sameK };
    }),
  );
}

async function fit(study: Study, asked: CheckedAutoRecipe, context: Context<GrowthResult>, table?: Table) {
  const { pool, progress, publish } = context;
  const report = (fraction: number) => progress({ activity: { en: "Comparing models", zh: "正在比较模型" }, fraction });
  report(0);
  checkVariation(study);
  const groundwork = await pool.call("groundworkFor", [study.panel, study.coding.outcomes.map(declaredOf), asked.seed]);
  askAboutBaseline(groundwork, study, asked.data);
  const { outcomes, counting } = groundwork;
  const { subjects } = groundwork.testbed;
  const begun = { asked, outcome: outcomes[0].kind, subjects: subjects.length, models: 0, fits: 0 };
  const given = specOf({ ...withoutLeaving(asked.model), method: "gmm" }, study.coding);

  const found = await withSelection(groundwork, given, asked, pool, async (planner) => {
    // Something to look at, which also refuses at once what no model could fit.
    const first = { ...recipeFor(asked, await planner.ask("first", []), [1]), tests: [] };
    if (subjects.length === study.ids.length) {
      const mean = await growth.fit(study, first, { pool, progress() {}, publish() {} }, table);
      const explanation = outcomes.map((outcome, at) => readingNotice(outcome, study.coding.outcomes[at]));
      publish({ ...mean, recommended: null, reasons: [], selection: { ...begun, explanation, provisional: true } });
    }
    return planner.ask("select", [report]);
  });

  const [chosen] = found.standings;
  const selection: Selection = {
    ...begun,
    models: found.models,
    fits: found.fits,
    explanation: [
      ...explanationOf(found, outcomes, study),
      ...(hasLeaving(asked.model) ? [jointNotices.chosenOnValues(chosen.k)] : []),
    ],
  };
  const fitWith = (k: number[]) =>
    growth.fit(
      study,
      recipeFor(asked, chosen.spec, k),
      { ...context, publish: (partial) => publish({ ...partial, selection }) },
      table,
    );
  async function overEveryK(fitter: typeof fitWith): Promise<GrowthResult> {
    const first = await fitter(range(1, Math.min(found.mostClasses, study.ids.length) + 1));
    const wider = first.doubts?.find(({ k }) => k)?.k;
    return wider ? fitter(wider) : first;
  }
  async function overSample(sample: Study): Promise<GrowthResult> {
    const { recommended, reasons, fits } = await overEveryK((k) =>
      growth.fit(sample, { ...recipeFor(asked, chosen.spec, k), tests: [] }, { ...context, publish() {} }),
    );
    if (!recommended) return overEveryK(fitWith);
    selection.counting = { subjects: sample.ids.length, k: fits.map(({ k }) => k) };
    const result = await fitWith([recommended]);
    if (!result.recommended) return result;
    return { ...result, reasons: [...reasons, countingNotice(selection.counting, study.ids.length)] };
  }
  const result = asked.k
    ? await fitWith(asked.k)
    : counting && found.costly
      ? await overSample(resampled(study, counting.subjects, counting.panel))
      : await overEveryK(fitWith);

  const candidates = await candidatesOf(found, result, groundwork, pool);
  const recommended = finishedFit(result, result.recommended ?? 0);
  const bands = recommended && realClasses(recommended) === 1 && candidates.find(({ role }) => role === "gbtm")?.model;
  return { ...result, ...({ selection, candidates, ...(bands && { bands }) } satisfies Selected) };
}

export const auto: Method<CheckedAutoRecipe, GrowthResult> = {
  kind: "growth",
  schemas: { auto: autoSchema },
  needs: ({ model }) => ({
    covariates: model.covariates.map(({ column }) => column),
    predictors: model.predictors,
    event: model.event,
    onePerTime: model.dropout !== undefined,
  }),
  fit,
};
