import type { Method } from "../method.ts";
import { type CheckedGrowthRecipe, growthSchemas } from "./recipe.ts";
import type { GrowthResult } from "./result.ts";

export const growth: Method<CheckedGrowthRecipe, GrowthResult> = {
  schemas: growthSchemas,
  needs: ({ model }) => ({
    covariates: model.covariates.map(({ column }) => column),
    predictors: "predictors" in model ? model.predictors : [],
  }),
  fit: () => Promise.reject(new Error("not built yet")),
};
