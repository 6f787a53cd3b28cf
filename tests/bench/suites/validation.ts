import { analyze, inSeconds, printTable, score, tableOf, timed, validate } from "../harness.ts";
import { movingSubjects } from "../states.ts";
import { workload, workloadData } from "../workloads.ts";

const once = (work) => timed(work, { repeats: 1, warmUps: 0 });
const simulated = (name) => ({ csv: workload(name), data: workloadData });

export default async function () {
  const rows = [];
  for (const [method, size, { csv, data }] of [
    ["gmm", "1,000", simulated("cohort 1000")],
    ["gmm", "20,000", simulated("cohort 20000")],
    ["kmeans", "20,000 × 10", simulated("panel 20000")],
    ["dtw", "300 × 64", simulated("shapes 300x64")],
    ["lta", "1,000 × 4", movingSubjects({ subjects: 1000, waves: 4, items: 6, family: "categorical" })],
  ]) {
    const table = await tableOf(csv);
    const fit = await once(() => analyze(table, { data, model: { method }, k: [1, 2, 3, 4, 5] }));
    const timeOf = async (wanted) =>
      inSeconds((await once(() => validate(table, fit.value, { k: 4, ...wanted }))).seconds);
    rows.push({
      method,
      subjects: size,
      "fit, k = 1 to 5": inSeconds(fit.seconds),
      "stability of k = 4, 50 samples": await timeOf({ stability: true }),
      "5-fold cross-validation": await timeOf({ crossValidation: true }),
      "residuals and known labels": await timeOf({ residuals: true, ...(method !== "lta" && { labels: "truth" }) }),
      scoring: inSeconds((await once(() => score(table, fit.value, { k: 4 }))).seconds),
    });
  }
  printTable("Validation, all workers", rows);
}
