// Finds the usable visits of a table, and groups them by subject in time order.
import { Refusal } from "../errors.ts";
import type { Layout, Occasion } from "./layout.ts";
import { beyondLimit, dataLimits, keepLess } from "./limits.ts";
import { inSlices } from "./pace.ts";
import type { Roster } from "./roster.ts";
import { placeOf, type Table } from "./table.ts";
import type { Variable } from "./variables.ts";

/** How far a subject's best visit got. */
export const reached = { nothing: 0, outcome: 1, time: 2 };

export interface Survey {
  /** For each occasion and row, 1 if the visit can be used. */
  usable: Uint8Array;
  /** For each subject of the roster. */
  counts: Int32Array;
  furthest: Uint8Array;
  /** Rows with an outcome that cannot be used. */
  withoutTime: number[];
  withoutCovariate: number[];
}

function hasAny(variables: Variable[], row: number): boolean {
  for (let at = 0; at < variables.length; at++)
    if (!Number.isNaN(variables[at].values[variables[at].column.codes[row]])) return true;
  return false;
}

function hasAll(variables: Variable[], row: number): boolean {
  for (let at = 0; at < variables.length; at++)
    if (Number.isNaN(variables[at].values[variables[at].column.codes[row]])) return false;
  return true;
}

function lacksId(table: Table, row: number): Refusal {
  const place = placeOf(table, row);
  return new Refusal("missing-id", {
    en: `There is an outcome but no subject id in ${place.en}. Fill in the id (merged cells leave it empty), or delete the row.`,
    zh: `${place.zh}有结局值，但没有个体编号。请补上编号（合并单元格会使其为空），或删除该行。`,
  });
}

/** A visit is usable if it has an outcome, a time and every one of `required`. */
export async function surveyVisits(
  table: Table,
  { size, ofRow }: Roster,
  { occasions }: Layout,
  required: Variable[],
): Promise<Survey> {
  const [usable, counts, furthest] = [
    new Uint8Array(table.rowCount * occasions.length),
    new Int32Array(size),
    new Uint8Array(size),
  ];
  const [withoutTime, withoutCovariate]: number[][] = [[], []];
  for (const [at, { times, timeCodes, outcomes }] of occasions.entries()) {
    const present = outcomes.filter((outcome) => outcome !== undefined);
    const offset = at * table.rowCount;
    await inSlices(table.rowCount, (from, to) => {
      for (let row = from; row < to; row++) {
        if (!hasAny(present, row)) continue;
        const subject = ofRow[row];
        if (subject === 0) throw lacksId(table, row);
        if (Number.isNaN(times[timeCodes[row]])) {
          furthest[subject] ||= reached.outcome;
          withoutTime.push(row);
        } else if (hasAll(required, row)) {
          usable[offset + row] = 1;
          counts[subject]++;
        } else {
          furthest[subject] = reached.time;
          withoutCovariate.push(row);
        }
      }
    });
  }
  return { usable, counts, furthest, withoutTime, withoutCovariate };
}

export interface Visits {
  /** Each subject's number in the roster. */
  subjects: Int32Array;
  first: Int32Array;
  rows: Int32Array;
  time: Float64Array;
  /** The outcomes, then any other values by visit. */
  values: Float64Array[];
}

function offsetsOf(counts: Int32Array): Pick<Visits, "subjects" | "first"> {
  const everyone = new Int32Array(counts.length);
  let count = 0;
  for (let subject = 0; subject < counts.length; subject++) if (counts[subject] > 0) everyone[count++] = subject;
  const subjects = everyone.subarray(0, count);
  const first = new Int32Array(subjects.length + 1);
  for (let at = 0; at < subjects.length; at++) {
    first[at + 1] = first[at] + counts[subjects[at]];
    if (counts[subjects[at]] > dataLimits.visitsPerSubject)
      throw beyondLimit({ en: "visits for one subject", zh: "次随访（每个个体）" }, dataLimits.visitsPerSubject, {
        en: "Check the choice of the id column, or average the series over longer steps.",
        zh: "请检查个体编号列是否选对，或按更长的时间间隔取平均。",
      });
  }
  if (first[subjects.length] > dataLimits.visits)
    throw beyondLimit({ en: "visits", zh: "次随访" }, dataLimits.visits, keepLess);
  return { subjects, first };
}

/** Visits at one time keep the order of the file. */
function sortByTime({ time, rows, values }: Visits, from: number, to: number): void {
  let sorted = from + 1;
  while (sorted < to && time[sorted - 1] <= time[sorted]) sorted++;
  if (sorted >= to) return;
  const order = Array.from({ length: to - from }, (_, at) => from + at).sort((a, b) => time[a] - time[b]);
  for (const items of [time, rows, ...values])
    items.set(
      order.map((visit) => items[visit]),
      from,
    );
}

/** The usable visits of the subjects whose count is above zero, with `others` read at each. */
export async function gatherVisits(
  { ofRow }: Roster,
  occasions: Occasion[],
  { usable, counts }: Survey,
  others: Variable[],
): Promise<Visits> {
  const { subjects, first } = offsetsOf(counts);
  const total = first[subjects.length];
  const [rows, time] = [new Int32Array(total), new Float64Array(total)];
  const values = [...occasions[0].outcomes, ...others].map(() => new Float64Array(total));
  const next = new Int32Array(counts.length).fill(-1);
  for (let at = 0; at < subjects.length; at++) next[subjects[at]] = first[at];

  for (const [at, { times, timeCodes, outcomes }] of occasions.entries()) {
    const variables = [...outcomes, ...others];
    const offset = at * ofRow.length;
    await inSlices(ofRow.length, (from, to) => {
      for (let row = from; row < to; row++) {
        if (usable[offset + row] === 0 || next[ofRow[row]] < 0) continue;
        const visit = next[ofRow[row]]++;
        rows[visit] = row;
        time[visit] = times[timeCodes[row]];
        for (let which = 0; which < variables.length; which++) {
          const variable = variables[which];
          values[which][visit] = variable ? variable.values[variable.column.codes[row]] : Number.NaN;
        }
      }
    });
  }
  const visits = { subjects, first, rows, time, values };
  await inSlices(
    subjects.length,
    (from, to) => {
      for (let subject = from; subject < to; subject++) sortByTime(visits, first[subject], first[subject + 1]);
    },
    (10 * total) / subjects.length,
  );
  return visits;
}
