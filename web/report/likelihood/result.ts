import type { Criterion } from "../../../wasm/likelihood/recipe.ts";
import type { Choice, LikelihoodFit } from "../../../wasm/likelihood/result.ts";
import type { Figure, ResultOf } from "../../../wasm/result.ts";

/** What the result of any likelihood method holds. */
export type LikelihoodResult = Choice &
  ResultOf<
    { criterion: Criterion; tests: ("vlmr" | "blrt")[]; replicates: number },
    LikelihoodFit & { meanProbability?: Figure }
  >;
