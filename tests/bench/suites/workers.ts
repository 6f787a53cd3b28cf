// What 8 and 16 workers would gain, by a replay on a simulated clock.
import { inSeconds, printTable, tableOf } from "../harness.ts";
import { replay } from "../replay.ts";
import { dataSeeds, spreadOf } from "../starts.ts";
import { csvOf, kinds, untidyStudy } from "../untidy.ts";
import { workload, workloadData } from "../workloads.ts";

const untidy = (kind, subjects) => (seed) => csvOf(untidyStudy(kinds[kind], { classes: 3, subjects, seed }));
const simulated = (name) => (seed) => workload(name, seed);
const gmm = { method: "gmm" };

const jobs = [
  ["`auto`, ceiling, 1,000 subjects", untidy("ceiling", 1000), {}],
  ["`gmm`, cohort 5000", simulated("cohort 5000"), { model: gmm }],
  ["`gmm`, cohort 100000", simulated("cohort 100000"), { model: gmm }],
  [
    "100 bootstrap replicates, cohort 500",
    simulated("cohort 500"),
    { model: gmm, k: [4], tests: ["blrt"], stopEarly: false },
  ],
  ["`dtw`, shapes 20000x50", simulated("shapes 20000x50"), { model: { method: "dtw" } }],
];

export default async function workers() {
  await replay(await tableOf(untidy("ceiling", 100)(1)), { data: workloadData }, 16);
  const rows = [];
  for (const [job, csv, recipe] of jobs) {
    const runs = [];
    for (const seed of [...dataSeeds.slice(1), 77]) {
      const table = await tableOf(csv(seed));
      const secondsOn = async (count) => (await replay(table, { data: workloadData, ...recipe }, count)).seconds;
      runs.push({ 1: await secondsOn(1), 8: await secondsOn(8), 16: await secondsOn(16) });
    }
    const spread = (valueOfRun, format) => spreadOf(runs.map(valueOfRun), format);
    const gainOn = (count) =>
      spread(
        (run) => run[1] / run[count],
        (gain) => gain.toFixed(1),
      );
    rows.push({
      job,
      "one worker": spread((run) => run[1], inSeconds),
      "gain on 8": gainOn(8),
      "gain on 16": gainOn(16),
    });
  }
  printTable("More workers, simulated, over five data seeds", rows);
}
