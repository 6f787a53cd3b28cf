// TRAJLAB_WAVES_CSV names a further file to time: a header, then id, day and new cases, a row a day without gaps.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { epidemics } from "../epidemics.ts";
import { analyze, inSeconds, printTable, runPeer, tableOf, timed } from "../harness.ts";

const scipy = { name: "SciPy", conda: ["python=3.13", "scipy"] };

async function timeWaves(csv, more, options) {
  const [id, time, outcome] = csv.slice(0, csv.search(/\r?\n/)).split(",");
  const table = await tableOf(csv);
  const recipe = { data: { id, time, outcome }, model: { method: "waves" }, k: [1, 2, 3], ...more };
  return timed(() => analyze(table, recipe, options), { repeats: 3 });
}

async function againstSciPy(name, csv) {
  const { seconds, value } = await timeWaves(csv, {}, { workers: 1 });
  const peer = runPeer(scipy, "waves.py", csv, [3]);
  const gains = peer?.logLik.flatMap((row, k) => row.map((logLik, i) => value.fits[k].series[i].logLik - logLik));
  const count = (test) => gains.filter(test).length;
  return {
    data: name,
    Trajlab: inSeconds(seconds),
    "SciPy L-BFGS-B": inSeconds(peer?.seconds),
    "times faster": peer && Math.round(peer.seconds / seconds),
    "fits better / equal / worse (by 0.01)":
      peer && [(gain) => gain > 0.01, (gain) => Math.abs(gain) <= 0.01, (gain) => gain < -0.01].map(count).join(" / "),
    "log-likelihood gained in all": gains?.reduce((total, gain) => total + gain).toFixed(1),
    "largest loss": gains && Math.max(0, -Math.min(...gains)).toFixed(2),
  };
}

export default async function () {
  const districts = epidemics(377, 335);
  const rows = [await againstSciPy("simulated, 377 × 335", districts)];
  const path = process.env.TRAJLAB_WAVES_CSV;
  if (path) rows.push(await againstSciPy(basename(path), readFileSync(path, "utf8")));
  printTable("Logistic waves, k = 1 to 3, one worker", rows);

  const cluster = { waves: 3, model: { method: "dtw", window: 7, balanced: true }, k: [2, 3, 4] };
  const sizes = [];
  for (const [job, csv, more] of [
    ["377 × 335, k = 1 to 3", districts, {}],
    ["377 × 335, k = 1 to 8", districts, { k: [1, 2, 3, 4, 5, 6, 7, 8] }],
    ["377 × 335, k = 1 to 3, then balanced DTW with k = 2 to 4", districts, { cluster }],
    ["3,000 × 335, k = 1 to 3", epidemics(3000, 335, 2), {}],
    ["1 × 20,000, k = 1 to 3", epidemics(1, 20_000, 3), {}],
  ])
    sizes.push({ job, Trajlab: inSeconds((await timeWaves(csv, more, {})).seconds) });
  printTable("Logistic waves, all workers", sizes);
}
