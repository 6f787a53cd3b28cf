// Guesses a table's layout and columns, from their names in English or Chinese and from their first rows.
import type { DataSpec } from "../../wasm/recipe/data.ts";
import { looksLikeDate } from "../../wasm/study/dates.ts";
import { missingTest } from "../../wasm/study/missing.ts";
import { looksLikeNumber } from "../../wasm/study/numbers.ts";
import { type Column, columnsNamed, entryCount, entryText, folded, type Table } from "../../wasm/study/table.ts";
import { waveGroups } from "./waves.ts";

// Each list runs from the surest names to the least sure.
const idNames = [
  /^(?:(?:subject|subj|patient|participant|person|individual|respondent|child|student|case|record|study|animal|p|s|u?sub|usubj|pt|hh ?id ?pn) ?(?:id|no|number|code)|id|subject|subj|patient|participant|person|individual|respondent|hhidpn|eid|seqn)$|^(?:患者|病人|受试者|个体|研究对象|被试|病例|样本)?(?:编号|编码|id)$|^(?:患者|病人|受试者|个体|被试|住院号|病案号|病历号|学号)$/,
  /\bid\b|id$|编号|编码|代码|号$/,
  /\b(?:code|name|country|area|region|district|city|state|school|unit|series|child|student|animal|mouse|rat)\b|姓名|名称|地区|国家|城市|省份/,
];
const timeNames = [
  /^(?:time|t|timepoint|time point|时间|时点|时间点|随访时间)$/,
  /^(?:age|date|days?|weeks?|months?|years?|hours?|年龄|月龄|日期|年份|月份|天数|周数?|孕周)$/,
  /^(?:wave|visit|occasion|round|session|period|grade|trial|波次|轮次|访视|随访|随访次数|年级)$/,
  /\b(?:time|age|date|days?|weeks?|months?|years?|wave|visit|occasion|round|session|avisitn?|visitnum)\b|时间|时点|年龄|日期|年份|月份|波次|随访|访视/,
];
const outcomeNames = [
  /^(?:y|outcome|value|score|response|result|count|cases|aval|结局|得分|评分|数值|测量值)$/,
  /\b(?:outcome|score)\b|得分|评分|总分/,
];

/** "areaCode", "area_code" and "Age65 (years)" as words. */
const wordsOf = (name: string) =>
  folded(
    name
      .replaceAll(/(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)/g, " ")
      .replace(/[(（].*[)）]$/, "")
      .replaceAll(/[_.-]/g, " "),
  );

function rankBy(names: RegExp[], name: string): number {
  const rank = names.findIndex((pattern) => pattern.test(wordsOf(name)));
  return rank < 0 ? names.length : rank;
}

const isNamed = (names: RegExp[], name: string) => rankBy(names, name) < names.length;

/** The best named; of equals, the first. */
const bestNamed = (names: RegExp[], columns: Column[]): Column | undefined =>
  columns.toSorted((a, b) => rankBy(names, a.name) - rankBy(names, b.name))[0];

export type ColumnKind = "number" | "date" | "text" | "empty";

/** What most of a column's first distinct values are. */
export function kindOf(column: Column): ColumnKind {
  const missing = missingTest({});
  const texts = Array.from({ length: Math.min(entryCount(column), 40) }, (_, entry) => entryText(column, entry)).filter(
    (text) => !missing.text(text),
  );
  if (texts.length === 0) return "empty";
  if (texts.filter(looksLikeNumber).length * 2 > texts.length) return "number";
  return texts.filter(looksLikeDate).length * 2 > texts.length ? "date" : "text";
}

/** Pairs of rows of one subject, for the first subjects, in whatever order the rows come. */
function pairsWithin(table: Table, id?: Column): [number, number][] {
  const pairs: [number, number][] = [];
  const lastRows = new Int32Array(500).fill(-1);
  for (let row = 0; row < table.rowCount && pairs.length < 2000; row++) {
    const subject = id ? id.codes[row] : 1;
    if (subject === 0 || subject >= lastRows.length) continue;
    if (lastRows[subject] >= 0) pairs.push([lastRows[subject], row]);
    lastRows[subject] = row;
  }
  return pairs;
}

function repeats(column: Column): boolean {
  const needed = (entryCount(column) - 1) / 0.9;
  let filled = 0;
  for (let row = 0; row < column.codes.length && filled <= needed; row++) filled += Number(column.codes[row] > 0);
  return filled > needed;
}

function guessId(columns: Column[]): Column | undefined {
  const repeating = columns.filter(
    (column) => rankBy(timeNames, column.name) > 2 && kindOf(column) !== "empty" && repeats(column),
  );
  const named = repeating.filter(({ name }) => isNamed(idNames, name));
  // Of "site id" and "child id", the subject is the finer.
  const best = bestNamed(
    idNames,
    named.toSorted((a, b) => entryCount(b) - entryCount(a)),
  );
  const couldBeId = (column: Column) =>
    kindOf(column) !== "date" &&
    !isNamed(timeNames, column.name) &&
    (kindOf(column) === "text" || columns.indexOf(column) < 2) &&
    column.numbers.every((value) => !(value % 1)) &&
    !isNamed(outcomeNames, column.name);
  return best ?? (columns.length > 2 ? repeating.find(couldBeId) : undefined);
}

/** The id, time and outcome of a file with one row a visit. Whatever `given` names is kept. */
export function guessLong(table: Table, given: DataSpec = {}): DataSpec {
  const named = [given.id, given.time, given.outcome]
    .flat()
    .flatMap((name) => (name === undefined ? [] : columnsNamed(table, name)));
  const free = table.columns.slice(0, 300).filter((column) => !named.includes(column));
  const id = given.id === undefined ? guessId(free) : columnsNamed(table, given.id)[0];
  const pairs = pairsWithin(table, id);
  const change = ({ codes }: Column) => pairs.filter(([a, b]) => codes[a] !== codes[b]).length / pairs.length;
  // R and pandas write an unnamed column of row numbers.
  const isRowNumber = (column: Column) =>
    /^(?:column \d+|x|unnamed: 0|\.\.\.1|index|序号)$/i.test(column.name) &&
    entryCount(column) > table.rowCount &&
    free.length > 3;
  const others = free.filter((column) => column !== id && !isRowNumber(column) && kindOf(column) !== "empty");
  const varying = others.filter((column) => change(column) > 0);

  const times = varying.filter((column) => change(column) > 0.5);
  const byName =
    bestNamed(
      timeNames,
      times.filter(({ name }) => isNamed(timeNames, name)),
    ) ??
    bestNamed(
      timeNames,
      others.filter(({ name }) => rankBy(timeNames, name) === 0),
    );
  const time =
    given.time === undefined ? (byName ?? times.find((column) => kindOf(column) === "date") ?? times[0]) : undefined;

  const rest = others.filter((column) => column !== time);
  const numeric = rest.filter((column) => kindOf(column) === "number");
  const measures = numeric.filter(
    (column) => varying.includes(column) && !isNamed(timeNames, column.name) && rankBy(idNames, column.name) > 0,
  );
  const outcome =
    bestNamed(outcomeNames, measures) ?? numeric.find((column) => varying.includes(column)) ?? numeric[0] ?? rest[0];
  return {
    ...given,
    id: given.id ?? id?.name,
    time: given.time ?? time?.name,
    outcome: given.outcome ?? outcome?.name,
  };
}

/** The id, and the outcome's columns with their times, of a file with one row a subject. */
export function guessWide(table: Table, given: DataSpec = {}): DataSpec {
  const groups = waveGroups(table);
  const isMeasure = ({ times }: (typeof groups)[number]) =>
    !/\b(?:age[ym]?|date)\b|年龄|日期/.test(wordsOf(Object.keys(times)[0].replace(/(?<=\d)(?=\D)/, " "))) &&
    Object.keys(times).some((column) => kindOf(columnsNamed(table, column)[0]) === "number");
  const asked = [given.outcome ?? []]
    .flat()
    .flatMap((name) => groups.filter((group) => folded(group.name) === folded(name)));
  const chosen = asked.length > 0 ? asked : [groups.find(isMeasure) ?? groups[0]];
  const byName = Object.fromEntries(asked.map(({ name, times }) => [name, times]));
  const wide = given.wide ?? (chosen.length > 1 ? byName : (chosen[0]?.times ?? {}));
  const inWaves = new Set([...groups.flatMap(({ times }) => Object.keys(times)), ...Object.keys(wide)]);
  const free = table.columns.filter(({ name }) => !inWaves.has(name));
  const unique = free.filter((column) => !repeats(column) && kindOf(column) !== "empty");
  const id =
    bestNamed(
      idNames,
      unique.filter(({ name }) => isNamed(idNames, name)),
    ) ?? unique.find((column) => kindOf(column) === "text");
  return { ...given, id: given.id ?? id?.name, wide };
}

/** Fills in what `given` leaves open. A part that cannot be guessed stays undefined. */
export function guessData(table: Table, given: DataSpec = {}): DataSpec {
  if (given.wide) return guessWide(table, given);
  const long = guessLong(table, given);
  const [group] = waveGroups(table);
  const outcomeIsColumn = [given.outcome ?? []].flat().some((name) => columnsNamed(table, name).length > 0);
  if (!group || given.time !== undefined || outcomeIsColumn) return long;
  const wide = guessWide(table, given);
  const idRank = ({ id }: DataSpec) => (id === undefined ? idNames.length + 1 : rankBy(idNames, id));
  if (given.id !== undefined) return columnsNamed(table, given.id).some(repeats) ? long : wide;
  const hasTime = long.time !== undefined && !(long.time in group.times) && isNamed(timeNames, long.time);
  if (idRank(wide) < Math.min(idRank(long), idNames.length)) return wide;
  return idRank(long) === 0 || (hasTime && (idRank(long) < idNames.length || rankBy(timeNames, long.time ?? "") === 0))
    ? long
    : wide;
}
