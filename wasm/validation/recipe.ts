import * as v from "valibot";
import { recipeLimits, wholeNumber } from "../recipe/numbers.ts";

export const validationDefaults = { samples: 50, folds: 5 };
const validationLimits = { samples: 2000, folds: 100 };

/** A count; true for its default, and false for none. */
const countOr = (usual: number, least: number, most: number) =>
  v.optional(
    v.pipe(
      v.union([v.boolean(), wholeNumber(least, most)]),
      v.transform((given) => (given === true ? usual : given || undefined)),
    ),
  );

export const validateSchema = v.strictObject({
  /** The fit for all but cross-validation; the default is the recommended one. */
  k: v.optional(wholeNumber(1, recipeLimits.classes)),
  /** The number of bootstrap samples. */
  stability: countOr(validationDefaults.samples, 2, validationLimits.samples),
  /** The number of folds. */
  crossValidation: countOr(validationDefaults.folds, 2, validationLimits.folds),
  residuals: v.optional(v.boolean()),
  /** A column of known classes, with one value for each subject. */
  labels: v.optional(v.string()),
});

export type ValidateRecipe = v.InferInput<typeof validateSchema>;
export type ValidateSpec = v.InferOutput<typeof validateSchema>;
