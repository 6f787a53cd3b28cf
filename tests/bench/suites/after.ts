import * as library from "../../../dist/lib/index.js";
import { analyze, analyzeAfter, inSeconds, printTable, runPeer, tableOf, timed } from "../harness.ts";
import { simulate } from "../misclassified.ts";
import { generator, workload, workloadData } from "../workloads.ts";

const r = { name: "R survival and nnet", conda: ["r-base", "r-survival", "r-nnet"] };

const baseline = ["age", "sex", "smoking", "bmi", "crp"];
const parts = {
  characteristics: { describe: baseline },
  "odds ratios": { predictors: baseline },
  "later outcomes": { outcomes: ["cost", "relapse"] },
  survival: { survival: { time: "years", event: "died", adjust: baseline } },
};

/** One row for each subject, with variables that depend on their class. */
function subjectsCsv({ ids, fits: [{ assignment }] }) {
  const { uniform, normal } = generator(2);
  const rows = ids.map((id, at) => {
    const k = assignment[at];
    const age = Math.round(58 + 2 * k + 9 * normal());
    const [death, end] = [-Math.log(uniform()) / (0.03 * k * Math.exp(0.03 * (age - 60))), 2 + 10 * uniform()];
    const smoking = ["never", "former", "current"][Math.floor(3 * uniform() ** (1.5 - 0.2 * k))];
    const bmi = uniform() < 0.03 ? "" : (25 + 0.5 * k + 4 * normal()).toFixed(1);
    const crp = Math.exp(0.2 * k + normal()).toFixed(2);
    const later = [Math.round(1000 + 100 * k + 400 * normal()), Number(uniform() < 0.1 * k)];
    const followUp = [Math.min(death, end).toFixed(3), Number(death < end)];
    return [id, k, age, uniform() < 0.5 ? "female" : "male", smoking, bmi, crp, ...later, ...followUp].join();
  });
  return ["id,class,age,sex,smoking,bmi,crp,cost,relapse,years,died", ...rows].join("\n");
}

async function timeStep(subjects) {
  const table = await tableOf(workload(`panel ${subjects}`));
  const result = await analyze(table, { data: workloadData, model: { method: "lcgm" }, k: 4 });
  const csv = subjectsCsv(result);
  const subjectTable = await tableOf(csv);
  const peer = runPeer(r, "after.R", csv);
  const jobs = { ...parts, all: Object.assign({}, ...Object.values(parts)) };
  const rows = [];
  for (const [part, after] of Object.entries(jobs)) {
    const run = (workers) => timed(() => analyzeAfter(table, result, after, { subjectTable, workers }));
    const [one, all] = [await run(1), await run(undefined)];
    const ratios = one.value.survival?.hazardRatios ?? one.value.predictors?.oddsRatios.map((or) => or.uncorrected);
    const theirs = one.value.survival ? peer?.hazardRatios : peer?.oddsRatios;
    const gaps = theirs && ratios?.map(({ estimate }, at) => Math.abs(estimate / theirs[at] - 1));
    rows.push({
      part,
      "one worker": inSeconds(one.seconds),
      "all workers": inSeconds(all.seconds),
      "R, uncorrected only": inSeconds(peer?.seconds[Object.keys(jobs).indexOf(part)]),
      "largest relative gap in a ratio": gaps && Math.max(...gaps).toExponential(1),
    });
  }
  printTable(`After four classes, ${subjects.toLocaleString("en")} subjects, joining a second file each time`, rows);
}

async function printSimulation(subjects, replicates) {
  const { entropy, falseAlarms, targets } = await simulate(library, { subjects, replicates });
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  printTable(
    `${replicates} cohorts of ${subjects}, entropy ${entropy.toFixed(2)}; the 5% BCH test of an unrelated outcome rejects ${percent(falseAlarms)}`,
    targets.map(({ name, truth, corrected, uncorrected }) => ({
      quantity: name,
      truth,
      "bias, corrected": corrected.bias.toFixed(3),
      "bias, uncorrected": uncorrected.bias.toFixed(3),
      "coverage, corrected": percent(corrected.coverage),
      "coverage, uncorrected": percent(uncorrected.coverage),
    })),
  );
}

export default async function () {
  await timeStep(1000);
  await timeStep(100_000);
  await printSimulation(1000, 500);
  await printSimulation(300, 500);
}
