// Several visits of one subject at one time.
import type { RepeatRule } from "../recipe/data.ts";
import type { Text } from "../text.ts";
import { inSlices } from "./pace.ts";
import { Question } from "./question.ts";
import { placeOf, type Table } from "./table.ts";
import type { Visits } from "./visits.ts";

export const repeatNames: Record<RepeatRule, Text> = {
  average: { en: "Average them", zh: "取平均值" },
  add: { en: "Add them", zh: "求和" },
  last: { en: "Keep the last", zh: "保留最后一条" },
};

/** The first subject with a repeated time, and the rows that share it. */
export function findRepeat({ first, time, rows }: Visits): { subject: number; rows: number[] } | undefined {
  for (let subject = 0; subject + 1 < first.length; subject++)
    for (let visit = first[subject] + 1; visit < first[subject + 1]; visit++) {
      if (time[visit] !== time[visit - 1]) continue;
      const own = [...rows.subarray(first[subject], first[subject + 1])];
      return { subject, rows: own.filter((_, at) => time[first[subject] + at] === time[visit]) };
    }
  return undefined;
}

export function askAboutRepeats(table: Table, id: string, rows: number[], categories: boolean): Question {
  const place = placeOf(table, rows);
  const rules: RepeatRule[] = categories ? ["last"] : ["average", "add", "last"];
  return new Question(
    "repeated-time",
    {
      en: `Subject ${id} has ${rows.length} values at one time (${place.en}), and this method needs one.${categories ? " Categories cannot be averaged or added." : ""}`,
      zh: `个体 ${id} 在同一时间有 ${rows.length} 个值（${place.zh}），而此方法每个时间只能有一个值。${categories ? "分类变量不能取平均或求和。" : ""}`,
    },
    rules.map((repeats) => ({ label: repeatNames[repeats], data: { repeats } })),
  );
}

function combine(values: Float64Array, from: number, to: number, rule: RepeatRule): number {
  let [sum, count, last] = [0, 0, Number.NaN];
  for (let visit = from; visit < to; visit++) {
    if (Number.isNaN(values[visit])) continue;
    last = values[visit];
    sum += last;
    count++;
  }
  if (rule === "last" || count === 0) return last;
  return rule === "add" ? sum : sum / count;
}

/** One visit for each time. The rule is for the first `outcomes` values; the rest are those of the last row. */
export async function mergeRepeats(visits: Visits, outcomes: number, rule: RepeatRule): Promise<Visits> {
  const { subjects, time, rows, values } = visits;
  const first = new Int32Array(visits.first.length);
  let kept = 0;
  function merge(subject: number): void {
    const end = visits.first[subject + 1];
    for (let from = visits.first[subject], to = from; from < end; from = to, kept++) {
      while (to < end && time[to] === time[from]) to++;
      time[kept] = time[from];
      rows[kept] = rows[to - 1];
      for (let at = 0; at < values.length; at++)
        values[at][kept] = combine(values[at], from, to, at < outcomes ? rule : "last");
    }
    first[subject + 1] = kept;
  }
  await inSlices(
    subjects.length,
    (from, to) => {
      for (let subject = from; subject < to; subject++) merge(subject);
    },
    time.length / subjects.length,
  );
  return {
    subjects,
    first,
    time: time.slice(0, kept),
    rows: rows.slice(0, kept),
    values: values.map((items) => items.slice(0, kept)),
  };
}
