import * as v from "valibot";
import { dataSchema } from "../recipe/data.ts";
import { finiteNumber, recipeLimits, wholeNumber } from "../recipe/numbers.ts";

export const afterLimits = { columns: 200, coefficients: 300, outcomeLevels: 20 };

const columns = v.pipe(
  v.array(v.string()),
  v.maxLength(afterLimits.columns),
  v.transform((names) => [...new Set(names)]),
);

export const afterSchema = v.strictObject({
  k: v.optional(wholeNumber(2, recipeLimits.classes)),
  reference: v.optional(wholeNumber(1, recipeLimits.classes), 1),
  /** For `lta`: the wave, from 1, whose states are compared. */
  wave: v.optional(wholeNumber(1, 10_000)),
  describe: v.optional(columns, []),
  /** Overrides the choice between mean (SD) and median (IQR), which is otherwise made by skewness. */
  summaries: v.optional(v.record(v.string(), v.picklist(["mean", "median"]))),
  predictors: v.optional(columns, []),
  outcomes: v.optional(columns, []),
  survival: v.optional(
    v.strictObject({
      time: v.string(),
      event: v.string(),
      /** The value of `event` that means the event happened; every other is censored. */
      eventValue: v.optional(v.union([v.string(), finiteNumber])),
      adjust: v.optional(columns, []),
    }),
  ),
  /** The second file's id column; by default it is named as the first file's is. */
  id: v.optional(v.string()),
  /** How to read these variables, on top of the recipe's `data`. */
  data: v.optional(v.pick(dataSchema, ["missing", "missingIn", "decimal", "dateOrder", "categorical", "reference"])),
});

export type AfterRecipe = v.InferInput<typeof afterSchema>;
export type AfterSpec = v.InferOutput<typeof afterSchema>;
export type SurvivalSpec = NonNullable<AfterSpec["survival"]>;
