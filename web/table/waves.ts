// Finds the runs of columns that are one measure at several times: T1, T2; bmi_2011, bmi_2013; r3cesd, r4cesd; dates.
import { looksLikeDate } from "../../wasm/study/dates.ts";
import { stemOf } from "../../wasm/study/layout.ts";
import { folded, type Table } from "../../wasm/study/table.ts";
import { numberInLabel } from "../../wasm/study/times.ts";

export interface WaveGroup {
  name: string;
  /** Each column's time: a number, or a date as the header spells it. */
  times: Record<string, number | string>;
}

const baseline = /(?<![a-z])(?:baseline|base|bl)(?![a-z])|基线/;
const timeUnit =
  /(?<![a-z])(?:t|v|w|m|d|y|time|visit|wave|weeks?|wk|months?|mo|days?|years?|yr|fu)(?![a-z])|个?月|[第周天年次]/g;
const measureOf = (name: string) =>
  folded(name)
    .replace(baseline, "")
    .replaceAll(timeUnit, "")
    .replaceAll(/[\d\s_.-]/g, "");

/** The time that a column's name holds, if any. */
export function timeInName(name: string): number | string | undefined {
  if (looksLikeDate(name)) return name;
  return numberInLabel(name, -1)?.value ?? (baseline.test(folded(name)) ? 0 : undefined);
}

/** Longest first. No column is in two groups. */
export function waveGroups(table: Table): WaveGroup[] {
  const names = table.columns
    .map(({ name }) => name)
    .filter((name) => table.source.headerRow === 0 || !/^column \d+$/.test(name));
  const byFrame = new Map<string, WaveGroup["times"]>();
  const add = (frame: string, name: string, time: number | string) =>
    byFrame.set(frame, Object.assign(byFrame.get(frame) ?? {}, { [name]: time }));
  for (const name of names) {
    if (looksLikeDate(name)) add("date", name, name);
    else
      for (const label of [numberInLabel(name, -1), numberInLabel(name, 0)])
        if (label) add(label.frame, name, label.value);
  }

  const baselines = names
    .filter((name) => baseline.test(folded(name)))
    .map((name) => ({ name, measure: measureOf(name) }));
  const stems = new Set<string>();
  const taken = new Set<string>();
  const groups: WaveGroup[] = [];
  // In q1_t2, the number after a unit of time is the time.
  const weight = ([frame, times]: [string, object]) =>
    Object.keys(times).length +
    (/(?:t|w|wave|time|visit)#|^[a-z]#/.test(frame) && /\d/.test(frame) && !frame.startsWith("q#") ? 1e6 : 0);
  for (const [, found] of [...byFrame].sort((a, b) => weight(b) - weight(a))) {
    const columns = Object.keys(found);
    if (columns.length < 2 || columns.some((name) => taken.has(name))) continue;
    const own = measureOf(columns[0]);
    const start = baselines.find(
      ({ name, measure }) => measure === own && !(name in found) && columns[0].includes(name.replaceAll(/\D/g, "")),
    )?.name;
    const times = start && Object.values(found).every((time) => Number(time) > 0) ? { [start]: 0, ...found } : found;
    for (const name of Object.keys(times)) taken.add(name);
    const stem = stemOf(columns);
    groups.push({ name: stems.has(stem) ? columns[0] : stem, times });
    stems.add(stem);
  }
  return groups.sort((a, b) => Object.keys(b.times).length - Object.keys(a.times).length);
}
