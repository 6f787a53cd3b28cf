// A stranger's code. The package test copies this folder beside an installed Trajlab, and checks its types there.
import {
  analyze,
  type ClusterResult,
  type GrowthRecipe,
  type GrowthResult,
  guessData,
  Refusal,
  readTable,
  reportFile,
  type TransitionResult,
  validate,
  type WavesResult,
  withCriterion,
} from "trajlab";

export type OtherResults = ClusterResult | TransitionResult | WavesResult;

export async function summarise(file: Blob) {
  const table = await readTable(file, { name: "visits.csv" });
  const data = guessData(table);
  const recipe: GrowthRecipe = { data, model: { method: "lcgm", degree: 2 }, k: [1, 2] };
  const result: GrowthResult = await analyze(table, recipe);
  const clusters = await analyze(table, { data, model: { method: "kmeans" }, k: [2] });
  // @ts-expect-error: the method decides the result's type, and k-means has no likelihood.
  clusters.fits[0].logLik;
  // @ts-expect-error: there is no such method.
  const refused = await analyze(table, { data, model: { method: "guess" } }).catch((error) => error instanceof Refusal);
  const word = await reportFile(table, result, { format: "docx" });
  return {
    logLiks: result.fits.map((fit) => fit.logLik),
    byAic: withCriterion(result, "aic").recommended,
    validated: Object.keys(await validate(table, result, { k: 2, residuals: true })).includes("residuals"),
    refused,
    wordHasFigures: (await word.text()).includes("word/media/"),
  };
}
