// The subjects that a figure shows, as the method compares them.
import { range, sum } from "d3-array";
import { type Compared, comparedSeries } from "../../../wasm/cluster/apply.ts";
import type { ClusterFit, ClusterResult } from "../../../wasm/cluster/result.ts";
import type { Panel } from "../../../wasm/core-types.ts";
import { withPool } from "../../../wasm/pool/pool.ts";

const mostSubjects = 1500;
const mostPoints = 300_000;

function panelOf(series: Compared[]): Panel {
  let end = 0;
  return {
    first: Int32Array.from([0, ...series.map(({ times }) => times.length)], (length) => (end += length)),
    time: Float64Array.from(series.flatMap(({ times }) => times)),
    outcomes: [Float64Array.from(series.flatMap(({ values }) => values))],
    covariates: [],
    predictors: [],
  };
}

export function seriesOf(result: ClusterResult, { first, time, outcomes }: Panel, subjects: number[]) {
  const own = (values: Float64Array, subject: number) => [...values.subarray(first[subject], first[subject + 1])];
  const panel = panelOf(subjects.map((subject) => ({ times: own(time, subject), values: own(outcomes[0], subject) })));
  const source = { panel, model: result.recipe.model, frame: result.frame };
  return withPool({ workers: 1 }, (pool) => comparedSeries(pool, source));
}

/** Each class's members, from the nearest to its centre to the farthest. */
export function membersOf({ classes, assignment, distance }: ClusterFit): number[][] {
  const members = classes.map((): number[] => []);
  for (const [subject, number] of assignment.entries()) members[number - 1].push(subject);
  return members.map((each) => each.sort((a, b) => distance[a] - distance[b]));
}

export interface Shown {
  subjects: number[];
  assignment: number[];
  series: Compared[];
}

async function pick(result: ClusterResult, fit: ClusterFit, panel: Panel): Promise<Shown> {
  const length = sum(fit.classes, ({ centre }) => centre.length) / fit.k;
  const part = Math.min(1, Math.min(mostSubjects, mostPoints / length) / result.subjects);
  const subjects = membersOf(fit).flatMap((members) => {
    const count = Math.ceil(part * members.length);
    return range(count).map((at) => members[Math.floor(((at + 0.5) * members.length) / count)]);
  });
  const assignment = subjects.map((subject) => fit.assignment[subject]);
  return { subjects, assignment, series: await seriesOf(result, panel, subjects) };
}

const picked = new WeakMap<ClusterFit, Shown>();

/** In the order of `membersOf`; of a large study, the same share of each class, evenly spread. */
export async function shownOf(result: ClusterResult, fit: ClusterFit, panel: Panel): Promise<Shown> {
  const shown = picked.get(fit) ?? (await pick(result, fit, panel));
  picked.set(fit, shown);
  return shown;
}

/** As lines to draw. Under k-Shape each is shifted onto its centre. */
export function linesOf({ subjects, assignment, series }: Shown, { shift, classes }: ClusterFit) {
  const aligned = series.map((own, at) => {
    if (shift.length === 0) return own;
    const lag = shift[subjects[at]];
    const { times } = classes[assignment[at] - 1];
    const values = own.values.slice(Math.max(0, lag), lag + times.length);
    return { values, times: times.slice(Math.max(0, -lag), Math.max(0, -lag) + values.length) };
  });
  return { panel: panelOf(aligned), assignment };
}
