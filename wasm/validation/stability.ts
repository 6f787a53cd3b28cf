// Do the classes come back when the model is fitted to bootstrap samples of the subjects?
import type { Scores } from "../method.ts";
import type { Figure } from "../result.ts";
import { warningsOf } from "../text.ts";
import { type Fitted, fitOf, scoresOf, type Work } from "./fitted.ts";
import { Refitter } from "./refit.ts";
import type { Stability, StabilityVerdict } from "./result.ts";
import { subjectsIn, unitsOf } from "./units.ts";
import { oneClass, refitsFailed, stabilityInWords, stabilityThresholds, tooFewRefits } from "./words.ts";

const verdictOf = (jaccard: Figure): StabilityVerdict | null =>
  jaccard === null
    ? null
    : (Object.entries(stabilityThresholds).find(([, least]) => jaccard >= least)?.[0] as StabilityVerdict);

// Where subjects move between states, each visit has a label of its own.
const labelsOf = ({ byVisit, assignment }: Scores) => byVisit?.assignment ?? assignment;

export async function stabilityOf(fitted: Fitted, k: number, samples: number, work: Work): Promise<Stability> {
  if (k === 1) throw oneClass();
  const { result, study } = fitted;
  const { pool } = work;
  const { first } = study.panel;
  const own = await scoresOf(result, k, study.panel, pool);

  /** The fit's own labels of these subjects, or of their visits. */
  function ownLabels(subjects: Int32Array, count: number): Int32Array {
    const { byVisit } = own;
    if (!byVisit) return subjects.map((subject) => own.assignment[subject]);
    const labels = new Int32Array(count);
    let filled = 0;
    for (const subject of subjects)
      for (let visit = first[subject]; visit < first[subject + 1]; visit++)
        labels[filled++] = byVisit.assignment[visit];
    return labels;
  }

  const units = unitsOf(study.panel);
  const refitter = new Refitter(fitted, work);
  const activity = { en: "Refitting to bootstrap samples", zh: "正在对 Bootstrap 样本重新拟合" };
  const { values, errors } = await refitter.run(samples, activity, async (sample) => {
    const drawn = subjectsIn(units, await pool.call("bootstrapSample", [units.count, result.recipe.seed, sample]));
    const distinct = drawn.filter((subject, at) => subject !== drawn[at - 1]);
    const [refit, panel] = await Promise.all([refitter.fit(drawn, [k]), refitter.select(distinct)]);
    const labels = labelsOf(await scoresOf(refit, fitOf(refit, k).k, panel, pool));
    return pool.call("agreementOf", [ownLabels(distinct, labels.length), labels, k, k]);
  });
  if (errors.length > values.length) throw tooFewRefits(errors, samples);

  const { adjustedRand, classes: figures } = await pool.call("stabilityOf", [values, k]);
  const classes = figures.map((each) => ({ ...each, verdict: verdictOf(each.jaccard.mean) }));
  return {
    k,
    samples: values.length,
    failed: errors.length,
    adjustedRand,
    classes,
    verdict: stabilityInWords(classes, adjustedRand.mean),
    ...warningsOf(refitsFailed(errors, samples)),
  };
}
