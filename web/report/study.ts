import { cumsum } from "d3-array";
import type { Panel } from "../../wasm/core-types.ts";
import type { Study } from "../../wasm/study/study.ts";

const visitsOf = ({ first }: Panel, subjects: number[]) =>
  subjects.flatMap((subject) =>
    Array.from({ length: first[subject + 1] - first[subject] }, (_, at) => first[subject] + at),
  );

/** The panel of these subjects, in this order. */
export function panelOf(panel: Panel, subjects: number[]): Panel {
  const visits = visitsOf(panel, subjects);
  const byVisit = (values: Float64Array) => Float64Array.from(visits, (visit) => values[visit]);
  return {
    first: Int32Array.from(cumsum([0, ...subjects.map((subject) => panel.first[subject + 1] - panel.first[subject])])),
    time: byVisit(panel.time),
    outcomes: panel.outcomes.map(byVisit),
    covariates: panel.covariates.map(byVisit),
    predictors: panel.predictors.map((values) => Float64Array.from(subjects, (subject) => values[subject])),
  };
}

/** A study without the subjects that a method went on to exclude. */
export function studyOfResult(study: Study, { ids }: { ids: string[] }): Study {
  if (ids.length === study.ids.length) return study;
  const kept = new Set(ids);
  const subjects = study.ids.flatMap((id, subject) => (kept.has(id) ? subject : []));
  const rows = Int32Array.from(visitsOf(study.panel, subjects), (visit) => study.rows[visit]);
  return { ...study, ids, rows, panel: panelOf(study.panel, subjects) };
}
