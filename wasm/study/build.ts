// A table and a recipe's `data` become a study.
import { Refusal } from "../errors.ts";
import type { DataSpec } from "../recipe/data.ts";
import type { Notice } from "../text.ts";
import { codesNotice, likelyCodes } from "./codes.ts";
import { isoDate } from "./columns.ts";
import { dayMs } from "./dates.ts";
import { Exclusions, reasons, skippedVisits } from "./exclusions.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { inSlices } from "./pace.ts";
import { askAboutRepeats, findRepeat, mergeRepeats } from "./repeats.ts";
import { requireReadAsAsked, sheetNotices } from "./source.ts";
import type { Coding, Needs, Study } from "./study.ts";
import { dropUnusedLevels, type Roster, rosterOf, variesWithinSubject } from "./subjects.ts";
import { placeOf, type Table } from "./table.ts";
import { type Explanatory, readExplanatory, termsOf } from "./terms.ts";
import { gatherVisits, reached, type Survey, surveyVisits, type Visits } from "./visits.ts";

function requireOneRowEach(table: Table, { size, ofRow, idOf }: Roster): void {
  const seen = new Uint8Array(size);
  const row = ofRow.findIndex((subject) => subject > 0 && seen[subject]++ > 0);
  if (row < 0) return;
  const [id, place] = [idOf(ofRow[row]), placeOf(table, [ofRow.indexOf(ofRow[row]), row])];
  throw new Refusal("repeated-id", {
    en: `Subject ${id} is in ${place.en}, but a wide file has one row for each subject. Remove one, or read the file without an id column.`,
    zh: `个体 ${id} 出现在${place.zh}，而宽格式文件中每个个体只占一行。请删除重复的行，或不指定个体编号列。`,
  });
}

/** Sets the count of every subject who is left out to zero. */
async function leaveOut(
  roster: Roster,
  survey: Survey,
  covariates: Explanatory[],
  predictors: Explanatory[],
  minVisits = 1,
): Promise<Exclusions> {
  const { counts, furthest } = survey;
  const exclusions = new Exclusions();
  const tooFew = reasons.tooFew(minVisits);
  const noVisit = reasons.noCovariate(covariates.filter(({ ofSubject }) => ofSubject.conflict).map(({ name }) => name));
  const required = [
    ...covariates.map(({ name, ofSubject }) => ({ values: ofSubject.values, reason: reasons.noCovariate([name]) })),
    ...predictors.map(({ name, ofSubject }) => ({ values: ofSubject.values, reason: reasons.noPredictor([name]) })),
  ];
  function reasonFor(subject: number): Notice | undefined {
    if (counts[subject] === 0 && furthest[subject] === reached.nothing) return reasons.noOutcome;
    if (counts[subject] === 0 && furthest[subject] === reached.outcome) return reasons.noTime;
    for (const { values, reason } of required) if (Number.isNaN(values[subject])) return reason;
    if (counts[subject] === 0) return noVisit;
    return counts[subject] < minVisits ? tooFew : undefined;
  }
  await inSlices(roster.size - 1, (from, to) => {
    for (let subject = from + 1; subject <= to; subject++) {
      const reason = reasonFor(subject);
      if (!reason) continue;
      counts[subject] = 0;
      exclusions.add(roster.idOf(subject), reason);
    }
  });
  return exclusions;
}

/** Moves times to their origin, in place. */
function placeOrigin(
  { first, time }: Visits,
  { timeName: name, dates }: Layout,
  data: DataSpec,
  like?: Coding,
): Coding["time"] {
  function shift(from: number, to: number, origin: number): void {
    // Whole milliseconds, so that equal spans are equal numbers.
    for (let visit = from; visit < to; visit++)
      time[visit] = dates
        ? Math.round((time[visit] - origin) * dayMs) / dayMs
        : Math.round((time[visit] - origin) * 1e9) / 1e9;
  }
  if (data.fromFirstVisit) {
    for (let subject = 0; subject + 1 < first.length; subject++)
      shift(first[subject], first[subject + 1], time[first[subject]]);
    return { name };
  }
  if (like && dates !== (like.time.origin !== undefined))
    throw new Refusal("time-kind", {
      en: `Column "${name}" holds ${dates ? "dates" : "numbers"}, but the model was fitted to ${dates ? "numbers" : "dates"}. Write the times as in the first file.`,
      zh: `“${name}”列是${dates ? "日期" : "数字"}，而拟合模型时用的是${dates ? "数字" : "日期"}。请采用与原文件相同的时间写法。`,
    });
  if (!dates) return { name };
  const earliest = first
    .subarray(0, -1)
    .reduce((least, visit) => Math.min(least, time[visit]), Number.POSITIVE_INFINITY);
  const origin = like?.time.origin ?? isoDate(earliest * dayMs);
  shift(0, time.length, Date.parse(origin) / dayMs);
  return { name, origin };
}

async function build(table: Table, data: DataSpec, needs: Needs): Promise<Study> {
  requireReadAsAsked(table, data);
  const layout = await layoutOf(table, data, needs);
  const roster = rosterOf(table, data);
  if (data.wide) requireOneRowEach(table, roster);
  const [covariates, predictors]: Explanatory[][] = [[], []];
  for (const name of needs.covariates ?? [])
    covariates.push(await readExplanatory(table, name, roster, data, needs.like?.covariates));
  for (const name of needs.predictors ?? [])
    predictors.push(await readExplanatory(table, name, roster, data, needs.like?.predictors));
  for (const {
    column,
    ofSubject: { conflict },
  } of predictors)
    if (conflict) throw variesWithinSubject(table, column, roster.idOf(roster.ofRow[conflict[0]]), conflict);

  // A covariate that never changes within a subject need be written only once for each.
  const changing = covariates.filter(({ ofSubject }) => ofSubject.conflict);
  const survey = await surveyVisits(table, roster, layout, changing);
  const readers = covariates.map((covariate) =>
    covariate.ofSubject.conflict
      ? covariate
      : { ...covariate, column: { ...covariate.column, codes: roster.ofRow }, values: covariate.ofSubject.values },
  );

  async function select(): Promise<{ visits: Visits; exclusions: Exclusions }> {
    const kept = { ...survey, counts: survey.counts.slice() };
    const exclusions = await leaveOut(roster, kept, covariates, predictors, data.minVisits);
    if (exclusions.list.length === roster.size - 1) throw exclusions.nobodyLeft();
    const visits = await gatherVisits(roster, layout.occasions, kept, readers);
    const repeat = needs.onePerTime ? findRepeat(visits) : undefined;
    if (!repeat) return { visits, exclusions };
    if (!data.repeats || (needs.categories && data.repeats !== "last"))
      throw askAboutRepeats(table, roster.idOf(visits.subjects[repeat.subject]), repeat.rows, !!needs.categories);
    const merged = await mergeRepeats(visits, layout.outcomes.length, data.repeats);
    // Merging can take a subject below the least number of visits.
    const counts = merged.subjects.map((_, at) => merged.first[at + 1] - merged.first[at]);
    if (counts.every((count) => count >= (data.minVisits ?? 1))) return { visits: merged, exclusions };
    for (const [at, count] of counts.entries())
      if (count < (data.minVisits ?? 1)) survey.counts[merged.subjects[at]] = count;
    return select();
  }
  const { visits, exclusions } = await select();
  const { subjects, first, time, rows, values } = visits;

  const ids = new Array<string>(subjects.length);
  await inSlices(
    ids.length,
    (from, to) => {
      for (let at = from; at < to; at++) ids[at] = roster.idOf(subjects[at]);
    },
    5,
  );
  const outcomes = values.slice(0, layout.outcomes.length);
  const covariateTerms = covariates.flatMap((covariate, at) => termsOf(covariate, values[outcomes.length + at], data));
  const predictorTerms = predictors.flatMap((predictor) =>
    termsOf(
      predictor,
      new Float64Array(subjects).map((subject) => predictor.ofSubject.values[subject]),
      data,
    ),
  );
  const coding: Coding = {
    time: placeOrigin(visits, layout, data, needs.like),
    outcomes: layout.outcomes.map(({ name, levels }, at) =>
      levels ? { name, levels: needs.like ? levels : dropUnusedLevels(levels, outcomes[at]) } : { name },
    ),
    covariates: covariateTerms.map(({ term }) => term),
    predictors: predictorTerms.map(({ term }) => term),
  };
  const columnsOf = (at: number) => layout.occasions.flatMap((occasion) => occasion.outcomes[at]?.column.name ?? []);
  const suspectedCodes = [
    ...layout.outcomes.map(({ name, levels }, at) => ({
      name,
      columns: columnsOf(at),
      codes: likelyCodes(levels ? Float64Array.from(levels, Number) : outcomes[at]),
    })),
    ...[...covariates, ...predictors].map(({ name, values }) => ({
      name,
      columns: [name],
      codes: likelyCodes(values),
    })),
  ].filter(({ codes }) => codes.length > 0);
  const notices = [
    ...sheetNotices(table, data),
    ...suspectedCodes.map(codesNotice),
    ...layout.notices,
    ...[...covariates, ...predictors].flatMap((variable) => variable.notices),
    ...exclusions.notices(),
    ...skippedVisits(table, survey.withoutTime, "visit-without-time", { en: "a time", zh: "时间" }),
    ...skippedVisits(table, survey.withoutCovariate, "visit-without-covariate", { en: "a covariate", zh: "协变量" }),
  ];
  const valuesOf = (terms: typeof covariateTerms) => terms.map((term) => term.values);
  const panel = { first, time, outcomes, covariates: valuesOf(covariateTerms), predictors: valuesOf(predictorTerms) };
  return { ids, excluded: exclusions.list, panel, rows, coding, notices, suspectedCodes };
}

// A large table keeps its last study, since the page draws the one that it then analyses.
const rememberedCells = 500_000;
const lastStudies = new WeakMap<Table, { key: string; study: Promise<Study> }>();

const keyOf = (settings: object) =>
  JSON.stringify(
    Object.entries(settings)
      .filter(([, value]) => value !== undefined && value !== false && value.length !== 0)
      .sort(),
  );

/** Equal for settings that give the same study. */
export const studyKey = (data: DataSpec, needs: Needs): string => keyOf(data) + keyOf(needs);

/** The study's arrays may be shared with other callers: never change them. */
export async function buildStudy(table: Table, data: DataSpec, needs: Needs = {}): Promise<Study> {
  if (table.rowCount * table.columns.length < rememberedCells) return build(table, data, needs);
  const key = studyKey(data, needs);
  let last = lastStudies.get(table);
  if (last?.key !== key) {
    last = { key, study: build(table, data, needs) };
    lastStudies.set(table, last);
  }
  const study = await last.study;
  return { ...study, ids: study.ids.slice(), excluded: study.excluded.slice(), coding: structuredClone(study.coding) };
}
