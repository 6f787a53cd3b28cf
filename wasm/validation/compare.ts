// One fit against another, or against a column of known classes.
import type { Panel } from "../core-types.ts";
import { Refusal } from "../errors.ts";
import type { Pool } from "../pool/pool.ts";
import type { DataSpec } from "../recipe/data.ts";
import { subjectColumn } from "../study/subjects.ts";
import type { Table } from "../study/table.ts";
import { type Text, verbatim, warningsOf } from "../text.ts";
import { type Fitted, fitOf, scoresOf } from "./fitted.ts";
import type { Comparison, Course, Residuals, Side } from "./result.ts";
import { agreementInWords, unclassified } from "./words.ts";

/** One fit of a result, and what to call it and its classes. */
export interface Contender extends Fitted {
  k?: number;
  title?: Text;
  names?: Text[];
}

/** A side before it is measured. `labels` are those of the first fit's subjects: from 1, or 0 for none. */
type Labelled = Pick<Side, "title" | "k" | "names" | "errors"> & { labels: Int32Array };

const none = new Float64Array();

/** One outcome of a panel, which is all that a job on it need carry. */
const only = (panel: Panel, outcome: number): Panel => ({
  ...panel,
  outcomes: [panel.outcomes[outcome]],
  covariates: [],
  predictors: [],
});

export async function residualsOf({ result, study: { panel } }: Fitted, k: number, pool: Pool): Promise<Residuals> {
  const { fitted, assignment, byVisit } = await scoresOf(result, k, panel, pool);
  const courses = fitted.map((values, outcome) =>
    pool.call("coursesOf", [only(panel, outcome), values, byVisit?.assignment ?? assignment, k, !!byVisit]),
  );
  return { k, courses: await Promise.all(courses) };
}

async function labelledBy(contender: Contender, ids: string[], pool: Pool): Promise<Labelled> {
  const { result, study, names, title = verbatim(result.recipe.model.method) } = contender;
  const { k, assignment } = fitOf(result, contender.k);
  const { fitted, classFitted, posteriors = [], byVisit } = await scoresOf(result, k, study.panel, pool);
  const weights = classFitted ? (byVisit?.posteriors ?? posteriors) : [];
  const errors = study.coding.outcomes.map(async ({ name }, at) => ({
    outcome: name,
    ...(await pool.call("weightedErrors", [
      only(study.panel, at),
      classFitted?.[at] ?? [fitted[at]],
      weights,
      !!byVisit,
    ])),
  }));
  const classOf = new Map(result.ids.map((id, at) => [id, assignment[at]]));
  const labels = Int32Array.from(ids, (id) => classOf.get(id) ?? 0);
  return { title, k, ...(names && { names }), errors: await Promise.all(errors), labels };
}

async function compare(fitted: Fitted, first: Labelled, second: Labelled, pool: Pool): Promise<Comparison> {
  const { panel, coding, ids } = fitted.study;
  const { units, ...agreement } = await pool.call("agreementOf", [first.labels, second.labels, first.k, second.k]);
  if (units === 0)
    throw new Refusal("nobody-in-common", {
      en: `No subject has a class in both ${first.title.en} and ${second.title.en}. Compare fits of the same subjects, with the same id column.`,
      zh: `没有任何个体同时在 ${first.title.zh} 和 ${second.title.zh} 中有类别。请比较基于相同个体、相同编号列的模型。`,
    });
  const categories = coding.outcomes.map(({ levels = [] }) => levels.length);
  const coursesIn = ({ labels, k }: Labelled): Promise<Course[][]> =>
    Promise.all(panel.outcomes.map((_, at) => pool.call("coursesOf", [only(panel, at), none, labels, k, false])));
  const [separations, ...courses] = await Promise.all([
    pool.call("separationOf", [panel, categories, [first.labels, second.labels], fitted.result.recipe.seed]),
    coursesIn(first),
    coursesIn(second),
  ]);
  const sideOf = ({ labels: _, ...side }: Labelled, at: number): Side => {
    const { silhouette, dunn, subjects } = separations[at];
    return { ...side, silhouette, dunn, separated: subjects, courses: courses[at] };
  };
  return {
    sides: [sideOf(first, 0), sideOf(second, 1)],
    subjects: units,
    ...agreement,
    verdict: agreementInWords(agreement),
    ...warningsOf(unclassified(ids.length - units, second.title)),
  };
}

export async function compareContenders(first: Contender, second: Contender, pool: Pool): Promise<Comparison> {
  const sides = await Promise.all([first, second].map((side) => labelledBy(side, first.study.ids, pool)));
  return compare(first, sides[0], sides[1], pool);
}

export async function readLabels(table: Table, data: DataSpec, ids: string[], column: string): Promise<Labelled> {
  const { name, values, levels = [] } = await subjectColumn(table, data, ids, column, { categorical: true });
  if (levels.length === 0)
    throw new Refusal("no-labels", {
      en: `Column "${name}" is empty for every analysed subject. Choose the column that holds the known classes.`,
      zh: `“${name}”列对所有纳入分析的个体均为空。请选择记录已知类别的列。`,
    });
  const labels = Int32Array.from(values, (value) => value + 1);
  return { title: verbatim(name), k: levels.length, names: levels.map(verbatim), labels };
}

export async function compareWithLabels(first: Contender, table: Table, column: string, pool: Pool) {
  const { ids, recipe } = first.result;
  const labels = await readLabels(table, recipe.data, ids, column);
  return compare(
    first,
    await labelledBy({ ...first, title: { en: "this fit", zh: "本模型" } }, ids, pool),
    labels,
    pool,
  );
}
