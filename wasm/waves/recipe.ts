import * as v from "valibot";
import { clusterModel } from "../cluster/recipe.ts";
import { classCounts, commonEntries } from "../recipe/common.ts";
import { finiteNumber, recipeLimits, wholeNumber } from "../recipe/numbers.ts";

export const waveLimits = { times: 20_000, count: 1e15 };
export const waveDefaults = { k: [1, 2, 3, 4], starts: 4, clusters: [2, 3, 4, 5] };

const waveNumber = wholeNumber(1, recipeLimits.classes);

const derivedKinds = ["transmissibility", "share", "fitted"] as const;

export const derivationSchema = v.strictObject({
  series: v.optional(v.picklist(derivedKinds), "transmissibility"),
  waves: v.optional(waveNumber),
  compare: v.optional(v.pipe(v.array(waveNumber), v.minLength(2), v.maxLength(2))),
  wave: v.optional(waveNumber),
  doubtful: v.optional(v.picklist(["keep", "omit"]), "keep"),
  generationTime: v.optional(v.pipe(finiteNumber, v.minValue(1e-9), v.maxValue(1e12))),
});

export const clusteringSchema = v.strictObject({
  ...derivationSchema.entries,
  model: v.optional(clusterModel),
  k: v.optional(classCounts, waveDefaults.clusters),
  starts: commonEntries.starts,
});

export const wavesSchema = v.strictObject({
  ...commonEntries,
  model: v.strictObject({ method: v.literal("waves"), counts: v.optional(v.picklist(["new", "cumulative"])) }),
  cluster: v.optional(clusteringSchema),
});

export type WavesRecipe = v.InferInput<typeof wavesSchema>;
export type CheckedWavesRecipe = v.InferOutput<typeof wavesSchema>;
export type Counts = NonNullable<WavesRecipe["model"]["counts"]>;
export type DerivedKind = (typeof derivedKinds)[number];
export type Derivation = v.InferInput<typeof derivationSchema>;
export type Clustering = v.InferInput<typeof clusteringSchema>;
