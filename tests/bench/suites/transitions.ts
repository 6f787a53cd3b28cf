import { existsSync, readFileSync } from "node:fs";
import { max } from "d3-array";
import { analyze, inSeconds, lcmm, printTable, runPeer, tableOf, timed } from "../harness.ts";
import { dataSeeds, ownRow, ownRuns, peerRows, spreadOf } from "../starts.ts";
import { movingSubjects, predictedSubjects } from "../states.ts";
import { workload, workloadData } from "../workloads.ts";

const depmix = { name: "depmixS4", conda: ["r-base=4.4", "r-depmixs4"] };
const read = (name) => readFileSync(new URL(`../../data/${name}`, import.meta.url), "utf8");

async function againstDepmix() {
  const reference = JSON.parse(read("cases/lta-categorical-shared.json"));
  const csv = read(reference.data);
  const table = await tableOf(csv);
  const rows = [];
  for (const [label, workers] of [
    ["one worker", 1],
    ["all workers", undefined],
  ]) {
    const { seconds, value } = await timed(() => analyze(table, { ...reference.recipe, k: 3 }, { workers }), {
      repeats: 15,
      warmUps: 5,
    });
    const [{ logLik, starts }] = value.fits;
    rows.push({ program: `Trajlab, ${label}`, starts: starts.run, seconds, logLik });
  }
  const [run] = runPeer(depmix, "depmixs4.R", csv, [3, 10, "wider"]) ?? [];
  const peer = run && { seconds: run.seconds, logLik: max(run.logLiks) };
  printTable(
    "Latent transitions: 600 subjects, 4 waves, 5 items, k = 3, one matrix",
    [...rows, ...(peer ? [{ program: "depmixS4, one core", starts: 10, ...peer }] : [])].map(
      ({ program, starts, seconds, logLik }) => ({
        program,
        starts,
        time: inSeconds(seconds),
        "times faster": peer && Math.round(peer.seconds / seconds),
        "log-likelihood": logLik.toFixed(4),
      }),
    ),
  );
}

async function withPredictors(subjects, peerStarts, constrainedSeeds) {
  const predictors = ["x1", "x2"];
  const recipe = { model: { method: "lta", transitions: "shared", predictors }, k: 3 };
  const own = await ownRuns((seed) => predictedSubjects(subjects, seed), recipe, { repeats: 9, warmUps: 3 });
  const constrained = own.slice(0, constrainedSeeds);
  const lmest = { name: "LMest", conda: lcmm.conda, cran: ["LMest"] };
  const by =
    (peer, script, ...args) =>
    (csv) =>
      runPeer(peer, script, csv, [3, ...args, ...predictors]);
  printTable(`Latent transitions with two predictors: ${subjects} subjects, 4 waves, 6 items, k = 3, on one core`, [
    ownRow(own),
    ...peerRows("LMest, the same model", own, by(lmest, "lmest.R", peerStarts)),
    ...peerRows("depmixS4, effects by origin", own, by(depmix, "depmixs4.R", peerStarts, "wider"), { wider: true }),
    ...(constrained.length > 0
      ? peerRows("depmixS4, the same model", constrained, by(depmix, "depmixs4.R", 1, "same"))
      : []),
  ]);
}

/** The public data of the reference case `states-mplus-predictors`. LMest stops with an error on it. */
async function ofRealStudy() {
  const shared = (path) => new URL(`../../../../shared/${path}`, import.meta.url);
  if (!existsSync(shared(""))) return;
  const { data, recipe } = JSON.parse(readFileSync(shared("cases/extended/states-mplus-predictors.json"), "utf8"));
  const csv = readFileSync(shared(`data/${data}`), "utf8");
  const table = await tableOf(csv);
  const { seconds, value } = await timed(() => analyze(table, recipe, { workers: 1 }), { repeats: 9, warmUps: 3 });
  const own = [{ csv, seconds, fits: value.fits.map(({ logLik, starts }) => ({ logLik, starts: starts.run })) }];
  const byDepmix = () => runPeer(depmix, "depmixs4.R", csv, [4, 2, "wider", "female"]);
  printTable("Latent transitions with a predictor: the LSAY's attitudes to science, k = 4, on one core", [
    ownRow(own),
    ...peerRows("depmixS4, effects by origin", own, byDepmix, { wider: true }),
  ]);
}

/** States that the data do not have: the likelihood is flat, and has many optima. */
async function corners() {
  const trend = (seed) => ({ csv: workload("panel 2000", seed), data: workloadData });
  const few = (seed) => movingSubjects({ subjects: 300, waves: 4, items: 12, family: "categorical" }, seed);
  const rows = [];
  for (const [study, studyOf, dataSeed, family, k] of [
    ["panel 2000, one normal indicator, k = 4", trend, 77, "normal", [4]],
    ["300 × 4 × 12, k = 1 to 7", few, 1, "categorical", [1, 2, 3, 4, 5, 6, 7]],
  ])
    for (const [seeds, pairs] of [
      ["of the data, 1 to 5", dataSeeds.map((seed) => [seed, 1])],
      [`of the search, 1 to 3, on data seed ${dataSeed}`, [1, 2, 3].map((seed) => [dataSeed, seed])],
    ]) {
      const [times, logLiks] = [[], []];
      for (const [ofData, seed] of pairs) {
        const { csv, data } = studyOf(ofData);
        const table = await tableOf(csv);
        const fit = () => analyze(table, { data, model: { method: "lta", family }, k, seed }, { workers: 1 });
        const { seconds, value } = await timed(fit, { repeats: 1, warmUps: 0 });
        times.push(seconds);
        logLiks.push(value.fits.at(-1).logLik.toFixed(2));
      }
      rows.push({ study, seeds, time: spreadOf(times, inSeconds), "last log-likelihoods": logLiks.join(", ") });
    }
  printTable("Latent transitions that are hard to search, one worker", rows);
}

export default async function () {
  await againstDepmix();
  await withPredictors(1000, 10, 3);
  await withPredictors(5000, 2, 0);
  await ofRealStudy();
  await corners();
  const rows = [];
  for (const [subjects, waves, items, family, transitions, k, tests = []] of [
    [1000, 4, 6, "categorical", "byTime", [1, 2, 3, 4, 5]],
    [1000, 4, 6, "categorical", "byTime", [4], ["blrt"]],
    [20_000, 5, 8, "categorical", "byTime", [4]],
    [20_000, 5, 8, "categorical", "byTime", [1, 2, 3, 4, 5]],
    [20_000, 5, 4, "normal", "shared", [4]],
    [200, 100, 4, "normal", "shared", [4]],
  ]) {
    const { csv, data } = movingSubjects({ subjects, waves, items, family });
    const table = await tableOf(csv);
    const recipe = { data, model: { method: "lta", family, transitions }, k, tests };
    const { seconds, value } = await timed(() => analyze(table, recipe), { repeats: 1, warmUps: 0 });
    rows.push({
      "subjects × waves × items": [subjects.toLocaleString("en"), waves, items].join(" × "),
      model: [family, transitions, ...tests].join(", "),
      k: k.length > 1 ? `${k[0]} to ${k.at(-1)}` : k[0],
      Trajlab: inSeconds(seconds),
      recommended: value.recommended,
    });
  }
  printTable("Latent transitions with four true states, all workers", rows);
}
