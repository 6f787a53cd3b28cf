// Clustering by shape at k = 4 with default settings. Trajlab's times include the silhouette; the peers' do not.
import { analyze, inSeconds, printTable, runPeer, tableOf, timed } from "../harness.ts";
import { workload, workloadData } from "../workloads.ts";

const k = 4;
const tslearn = { name: "tslearn 0.8.1", conda: ["tslearn=0.8.1"] };
const dtwclust = { name: "dtwclust 6.0.0", conda: ["r-dtwclust=6.0.0", "r-rcppparallel=5.1.9"] };
const comparisons = [
  ["shapes 300x128", "dtw", tslearn, "tslearn_dtw.py"],
  ["shapes 1000x128", "kshape", dtwclust, "dtwclust_kshape.R"],
];
const sizes = [
  ["shapes 100x2000", ["dtw", "kshape"]],
  ["shapes 25000x60", ["dtw", "kshape", "kmeans"]],
  ["shapes 300000x48", ["dtw", "kshape", "kmeans"]],
];

const rounded = (value) => value && Number(value.toPrecision(5));
const fitted = async (table, method, workers) =>
  (await analyze(table, { data: workloadData, model: { method }, k }, { workers })).fits[0];

export default async function () {
  const compared = [];
  for (const [name, method, peer, script] of comparisons) {
    const csv = workload(name);
    const table = await tableOf(csv);
    const ours = await timed(() => fitted(table, method, 1));
    const theirs = runPeer(peer, script, csv, [k]);
    compared.push({
      workload: name,
      method,
      Trajlab: inSeconds(ours.seconds),
      inertia: rounded(ours.value.inertia),
      peer: peer.name,
      "peer's time": inSeconds(theirs?.seconds),
      "peer's inertia": rounded(theirs?.inertia),
      "times faster": theirs && Math.round(theirs.seconds / ours.seconds),
    });
  }
  printTable("Clustering by shape on one worker, beside ten starts of a peer on one thread", compared);

  const large = [];
  for (const [name, methods] of sizes) {
    const csv = workload(name);
    for (const method of methods) {
      const { seconds, value } = await timed(async () => fitted(await tableOf(csv), method, 2), {
        repeats: 1,
        warmUps: 0,
      });
      const figures = { inertia: rounded(value.inertia), silhouette: value.silhouette.toFixed(3) };
      large.push({ workload: name, method, time: inSeconds(seconds), ...figures });
    }
  }
  printTable("Long series and many series on two workers, from CSV text to result", large);
}
