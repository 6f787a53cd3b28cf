import * as v from "valibot";
import { likelihoodEntries } from "../likelihood/recipe.ts";

export const transitionLimits = { waves: 500, indicators: 100, parameters: 500, subjectWaves: 2_000_000 };

export const transitionSchema = v.strictObject({
  ...likelihoodEntries,
  model: v.strictObject({
    method: v.literal("lta"),
    family: v.optional(v.picklist(["categorical", "normal"]), "categorical"),
    transitions: v.optional(v.picklist(["byTime", "shared"]), "byTime"),
    /** Normal indicators only; the default is "shared". */
    residual: v.optional(v.picklist(["shared", "byClass"])),
  }),
});

export type TransitionRecipe = v.InferInput<typeof transitionSchema>;
export type CheckedTransitionRecipe = v.InferOutput<typeof transitionSchema>;
export type TransitionModel = CheckedTransitionRecipe["model"];
