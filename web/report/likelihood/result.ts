import type { Criterion } from "../../../wasm/likelihood/recipe.ts";
import type { Choice, LikelihoodFit } from "../../../wasm/likelihood/result.ts";
import type { Result } from "../../../wasm/methods.ts";
import type { Figure, ResultOf } from "../../../wasm/result.ts";

/** What the result of any likelihood method holds. */
export type LikelihoodResult = Choice &
  ResultOf<
    { criterion: Criterion; tests: ("vlmr" | "blrt")[]; replicates: number },
    LikelihoodFit & { meanProbability?: Figure }
  >;

export const isLikelihood = (result: Result): boolean => "leastShare" in result;
