// Growth models with many parameters for few subjects: the default range of k, on one worker.
import { analyze, inSeconds, once, printTable, tableOf } from "../harness.ts";
import { dataSeeds, spreadOf } from "../starts.ts";
import { generator } from "../workloads.ts";

const traits = Array.from({ length: 30 }, (_, j) => `x${j}`);

// Three classes, which the first trait predicts and shifts.
function study(waves, seed) {
  const random = generator(seed);
  const lines = [`id,time,y,${traits}`];
  for (let id = 0; id < 300; id++) {
    const own = traits.map(() => random.normal().toFixed(2));
    const lean = 0.5 * own[0] + random.normal();
    const [slope, level] = [lean < -0.6 ? -4 : lean < 0.6 ? 0 : 4, 0.7 * random.normal() + 0.3 * own[0]];
    for (let time = 0; time < waves; time++)
      lines.push(`${id},${time},${(level + (slope * time) / waves + random.normal()).toFixed(2)},${own}`);
  }
  return lines.join("\n");
}

const jobs = [
  ["variances by class and time, 12 waves", 12, { residual: "byClassAndTime" }],
  ["30 predictors", 6, { predictors: traits }],
  ["30 covariates", 6, { covariates: traits.map((column) => ({ column })) }],
];

export default async function corners() {
  const only = new RegExp(process.env.TRAJLAB_JOBS ?? "");
  const rows = [];
  for (const [job, waves, model] of jobs.filter(([job]) => only.test(job))) {
    const recipe = { data: { id: "id", time: "time", outcome: "y" }, model: { method: "gmm", ...model } };
    const times = [];
    for (const seed of [...dataSeeds.slice(1), 77]) {
      const table = await tableOf(study(waves, seed));
      times.push(await once(() => analyze(table, recipe, { workers: 1 })));
    }
    rows.push({ "`gmm`, 300 subjects": job, time: spreadOf(times, inSeconds) });
  }
  printTable("Slow corners, over five data seeds", rows);
}
