// A likelihood problem in the workers, as the driver sees it; see wasm/bindings/likelihood.hpp.
import type { MethodArgs, MethodName, MethodOutput } from "../core-types.ts";
import type { CallOptions } from "../pool/pool.ts";

// Every problem's driver methods have the same types, so those of one stand for all.
type Call<Method extends MethodName<"GrowthProblem">> = (
  method: Method,
  args: MethodArgs<"GrowthProblem", Method>,
  options?: CallOptions,
) => Promise<MethodOutput<"GrowthProblem", Method>>;

export interface LikelihoodProblem {
  call: Call<"runHeat"> &
    Call<"refine"> &
    Call<"hessianPart"> &
    Call<"duplicateClass"> &
    Call<"polish"> &
    Call<"vlmr"> &
    Call<"bootstrapStatistic">;
}

export type Optimum = MethodOutput<"GrowthProblem", "polish">;
export type Candidate = Optimum["candidate"];
export type Solution = Candidate["solution"];
export type Structure = Pick<Solution, "k" | "degrees">;

/** An optimum, and the effort that found it. */
export interface Found extends Optimum {
  starts: { run: number; finished: number; reachedBest: number };
}
