// A likelihood problem in the workers, as the driver sees it; see wasm/bindings/likelihood.hpp.
import type { MethodArgs, MethodOutput } from "../core-types.ts";
import type { CallOptions } from "../pool/pool.ts";

type DriverMethod = "runHeat" | "refine" | "duplicateClass" | "polish" | "vlmr" | "bootstrapStatistic";

export interface LikelihoodProblem {
  call<Method extends DriverMethod>(
    method: Method,
    args: MethodArgs<"GrowthProblem", Method>,
    options?: CallOptions,
  ): Promise<MethodOutput<"GrowthProblem", Method>>;
}

export type Optimum = MethodOutput<"GrowthProblem", "polish">;
export type Candidate = Optimum["candidate"];
export type Solution = Candidate["solution"];
export type Structure = Pick<Solution, "k" | "degrees">;

/** An optimum, and the effort that found it. */
export interface Found extends Optimum {
  starts: { run: number; finished: number; reachedBest: number };
}
