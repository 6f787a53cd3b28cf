// Trajlab against peers that restart from random points, over several data seeds.
import { extent, max, median, sum } from "d3-array";
import { analyze, inSeconds, tableOf, timed } from "./harness.ts";

export const dataSeeds = [1, 2, 3, 4, 5];
const sameOptimum = 0.1;

/** The median, and the range if there is one. */
export function spreadOf(values, format = (value) => Number(value.toPrecision(3)).toLocaleString("en")) {
  if (values.length === 0) return "";
  const [least, most] = extent(values).map((value) => format(value));
  return least === most ? least : `${format(median(values))} (${least} to ${most})`;
}

/** The whole analysis on one worker, with its standard errors, for each data seed. */
export async function ownRuns(studyOf, recipe, timing) {
  const runs = [];
  for (const seed of dataSeeds) {
    const { csv, data } = studyOf(seed);
    const table = await tableOf(csv);
    const { seconds, value } = await timed(() => analyze(table, { ...recipe, data }, { workers: 1 }), timing);
    runs.push({ csv, seconds, fits: value.fits.map(({ logLik, starts }) => ({ logLik, starts: starts.run })) });
  }
  return runs;
}

/**
 * From a peer's timed random starts: how many give a 95% chance that one reaches `target`. If none did, it is charged
 * only for those that it ran.
 */
function effortToReach({ seconds, logLiks }, target) {
  const hits = logLiks.filter((logLik) => logLik > target - sameOptimum).length / logLiks.length;
  const starts = hits === 0 ? logLiks.length : Math.max(1, Math.ceil(Math.log(0.05) / Math.log(1 - hits)));
  return { starts, secondsEach: seconds / logLiks.length, reached: hits > 0 };
}

const startsOf = (fits) => sum(fits, ({ starts }) => starts);

export const ownRow = (own) => ({
  program: "Trajlab",
  "data seeds": own.length,
  starts: spreadOf(own.map(({ fits }) => startsOf(fits))),
  time: spreadOf(
    own.map(({ seconds }) => seconds),
    inSeconds,
  ),
  "times Trajlab's": "",
  "the same, at ten starts": "",
  "the same, at Trajlab's number of starts": "",
  "optima reached": "",
  "most above Trajlab": "",
});

/**
 * No row if the peer cannot be had. `run(csv)` gives its timed starts for each k. One that fits a `wider` model is held
 * to its own best.
 */
export function peerRows(program, own, run, { wider = false } = {}) {
  const studies = [];
  for (const { csv, seconds, fits } of own) {
    const theirs = run(csv);
    if (!theirs) return [];
    const efforts = fits.map(({ logLik, starts }, at) => {
      const best = max(theirs[at].logLiks);
      return { ...effortToReach(theirs[at], wider ? best : logLik), above: best - logLik, ownStarts: starts };
    });
    const timeFor = (count) => sum(efforts, (effort) => effort[count] * effort.secondsEach);
    studies.push({ efforts, seconds, needed: timeFor("starts"), matched: timeFor("ownStarts") });
  }
  const all = studies.flatMap(({ efforts }) => efforts);
  const spread = (valueOfStudy, format) => spreadOf(studies.map(valueOfStudy), format);
  const row = {
    program,
    "data seeds": own.length,
    starts: spread(({ efforts }) => startsOf(efforts)),
    time: spread(({ needed }) => needed, inSeconds),
    "times Trajlab's": spread(({ needed, seconds }) => needed / seconds),
    "the same, at ten starts": spread(
      ({ efforts, seconds }) => (10 * sum(efforts, (each) => each.secondsEach)) / seconds,
    ),
    "the same, at Trajlab's number of starts": spread(({ matched, seconds }) => matched / seconds),
    "optima reached": wider ? "" : `${all.filter(({ reached }) => reached).length} of ${all.length}`,
    "most above Trajlab": Math.max(0, ...all.map(({ above }) => above)).toFixed(2),
  };
  return [row];
}
