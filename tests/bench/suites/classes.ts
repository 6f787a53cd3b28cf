import { lcmm, printTable, runPeer } from "../harness.ts";
import { ownRow, ownRuns, peerRows } from "../starts.ts";
import { classedSubjects } from "../states.ts";

const k = [2, 3, 4, 5, 6];

// Both poLCAs stop by default at a gain of 1e-10 in the log-likelihood. 1e-5 is quicker, and mostly near enough.
// mclust's tolerance is relative. The slow peers get fewer data seeds and starts.
const studies = [
  {
    study: { subjects: 2000, items: 10, family: "categorical" },
    peers: [
      { name: "poLCAParallel", tolerance: 1e-5, starts: 12, seeds: 5 },
      { name: "poLCAParallel", tolerance: 1e-10, starts: 12, seeds: 5 },
      { name: "poLCA", tolerance: 1e-5, starts: 3, seeds: 1 },
    ],
  },
  {
    study: { subjects: 20_000, items: 6, family: "categorical" },
    peers: [{ name: "poLCAParallel", tolerance: 1e-5, starts: 1, seeds: 1 }],
  },
  {
    study: { subjects: 2000, items: 6, family: "normal" },
    peers: [{ name: "mclust", tolerance: 1e-9, starts: 6, seeds: 5 }],
  },
];

export default async function () {
  for (const { study, peers } of studies) {
    const { subjects, items, family } = study;
    const recipe = { model: { method: "lca", family }, k };
    const own = await ownRuns((seed) => classedSubjects(study, seed), recipe, { repeats: 3 });
    const rows = peers.flatMap(({ name, tolerance, starts, seeds }) =>
      peerRows(`${name}, tolerance ${tolerance.toExponential()}`, own.slice(0, seeds), (csv) =>
        runPeer({ name, conda: lcmm.conda, cran: [name] }, "classes.R", csv, [name, tolerance, starts, ...k]),
      ),
    );
    printTable(
      `Latent classes: ${subjects.toLocaleString("en")} subjects, ${items} ${family} indicators, k = 2 to 6, on one core`,
      [ownRow(own), ...rows],
    );
  }
}
