import { readFileSync } from "node:fs";
import { analyze, inSeconds, printTable, runPeer, tableOf, timed } from "../harness.ts";
import { movingSubjects } from "../states.ts";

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
  const peer = runPeer(depmix, "depmixs4.R", csv, [3, 10]);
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

export default async function () {
  await againstDepmix();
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
