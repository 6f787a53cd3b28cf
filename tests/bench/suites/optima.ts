// Not a timing: how often the default search ends at the best optimum known, up to and beyond the true k.
import { readFileSync } from "node:fs";
import { analyze, printTable, tableOf } from "../harness.ts";

const cases = [
  "lcgm-shared-residual",
  "lcgm-residual-by-class",
  "gmm-random-slope",
  "gmm-irregular-dropout",
  "gmm-covariates",
  "gmm-covariance-by-class",
  "gbtm-censored",
  "gbtm-poisson",
  "gbtm-zip",
  "gbtm-multi-outcome",
];
const read = (name) => readFileSync(new URL(`../../data/${name}`, import.meta.url), "utf8");

export default async function optima() {
  const gaps = { "up to the true k": [], "one class too many": [], "two or more too many": [] };
  for (const name of cases) {
    const { data, recipe } = JSON.parse(read(`cases/${name}.json`));
    const table = await tableOf(read(data));
    const fitsWith = async (more) => (await analyze(table, { ...recipe, k: [2, 3, 4, 5, 6], ...more })).fits;
    const thorough = await fitsWith({ starts: 1500, seed: 100 });
    const runs = [];
    for (let seed = 1; seed <= 10; seed++) runs.push(await fitsWith({ seed }));
    for (const [place, { k, logLik }] of thorough.entries()) {
      const found = runs.map((fits) => fits[place].logLik);
      const excess = Math.min(2, Math.max(0, k - recipe.k.at(-1)));
      Object.values(gaps)[excess].push(...found.map((own) => Math.max(logLik, ...found) - own));
    }
  }
  printTable(
    "Ten seeds on ten simulated studies, against the best of those and of 1,500 starts",
    Object.entries(gaps).map(([classes, own]) => ({
      classes,
      fits: own.length,
      "within 0.01 of the best": own.filter((gap) => gap <= 0.01).length,
      "largest gap": Math.max(...own).toFixed(2),
    })),
  );
}
