import * as v from "valibot";
import { likelihoodEntries } from "../likelihood/recipe.ts";
import { finiteNumber, wholeNumber } from "../recipe/numbers.ts";

export const growthLimits = { degree: 5, knots: 10, random: 5, covariates: 50 };
export const families = ["normal", "censored", "poisson", "zip", "bernoulli"] as const;
export type Family = (typeof families)[number];

const degree = wholeNumber(0, growthLimits.degree);
const family = v.picklist(families);
const bounds = v.strictTuple([v.nullable(finiteNumber), v.nullable(finiteNumber)]);
const covariate = v.strictObject({
  column: v.string(),
  degree: v.optional(degree, 0),
  byClass: v.optional(v.boolean(), false),
});

const curve = {
  degree: v.optional(degree),
  knots: v.optional(v.pipe(v.array(finiteNumber), v.minLength(1), v.maxLength(growthLimits.knots))),
  residual: v.optional(v.picklist(["shared", "byClass", "byTime", "byClassAndTime"]), "shared"),
  covariates: v.optional(v.pipe(v.array(covariate), v.maxLength(growthLimits.covariates)), []),
};
const randomEffects = {
  random: v.optional(wholeNumber(0, growthLimits.random)),
  diagonal: v.optional(v.boolean(), false),
};
const predictors = v.optional(v.pipe(v.array(v.string()), v.maxLength(growthLimits.covariates)), []);

const recipeWith = <Entries extends v.ObjectEntries>(model: Entries) =>
  v.strictObject({ ...likelihoodEntries, model: v.strictObject(model) });

export const growthSchemas = {
  lgm: recipeWith({ method: v.literal("lgm"), ...curve, ...randomEffects }),
  lcgm: recipeWith({ method: v.literal("lcgm"), ...curve, predictors }),
  gmm: recipeWith({
    method: v.literal("gmm"),
    ...curve,
    ...randomEffects,
    predictors,
    covariance: v.optional(v.picklist(["shared", "proportional", "byClass"]), "shared"),
  }),
  gbtm: recipeWith({
    method: v.literal("gbtm"),
    ...curve,
    predictors,
    degree: v.optional(v.union([degree, v.pipe(v.array(degree), v.minLength(1)), v.picklist(["auto", "all"])])),
    family: v.optional(v.union([family, v.pipe(v.array(family), v.minLength(1))]), "normal"),
    /** [min, max] of every censored outcome, null for an open end; or one such pair (or null) per outcome. */
    bounds: v.optional(v.union([bounds, v.array(v.nullable(bounds))])),
    zeroDegree: v.optional(degree),
  }),
};

type Schema = (typeof growthSchemas)[keyof typeof growthSchemas];
export type GrowthRecipe = v.InferInput<Schema>;
export type CheckedGrowthRecipe = v.InferOutput<Schema>;
