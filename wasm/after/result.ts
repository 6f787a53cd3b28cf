// What follows the classes. Classes count from 1, and lists by class are in that order.
import type { Output } from "../core-types.ts";
import type { Figure } from "../result.ts";
import type { Warnings } from "../text.ts";
import type { AfterSpec } from "./recipe.ts";

/** An odds or hazard ratio with its 95% interval. If it has a `problem`, its figures are null. */
export type Ratio = Output<"contrastRatio">;
export type Comparison = Output<"compareAssigned">;
export type Test = NonNullable<Comparison["test"]>;

/** How many subjects a table counts, and how many it leaves out for missing values. */
export interface Counted {
  n: number;
  leftOut: number;
}

export interface QuantityRow extends Output<"describeQuantity"> {
  column: string;
  summary: "mean" | "median";
  /** The test that goes with `summary`. */
  test: Test | null;
}

export interface CategoryRow extends Output<"describeCategories"> {
  column: string;
  summary: "count";
  levels: string[];
}

export type Characteristic = QuantityRow | CategoryRow;

export interface TermRatio extends Ratio {
  /** "class 2", "age" or "sex: male". */
  term: string;
  /** For odds ratios, the class whose odds they are. For hazard ratios, the class that is the term. */
  class?: number;
  column?: string;
  level?: string;
  /** The level that `level` is compared with. */
  reference?: string;
  /** The figures are for one unit. A table is easier to read for this many, a power of ten. */
  per: number;
}

export interface OddsRatio extends TermRatio {
  /** `model` is the trajectory model's own estimate, for one of its own predictors. */
  source: "threeStep" | "model" | "assigned";
  /** From the assigned classes, unless the ratio itself is. */
  uncorrected?: Ratio;
}

export interface Predictors extends Counted, Warnings {
  /** Class by class, against the reference. */
  oddsRatios: OddsRatio[];
}

export interface LaterOutcome extends Comparison, Counted, Warnings {
  column: string;
  /** Absent for a quantity. The reference level comes first. */
  levels?: string[];
  source: "bch" | "assigned";
  /** From the assigned classes, unless the comparison itself is. */
  uncorrected?: Comparison;
}

export interface CoxModel extends Counted {
  events: number;
  /** The other classes in order, then the adjusting terms. */
  hazardRatios: TermRatio[];
  /** Tests of proportional hazards, for the classes and for all terms. */
  proportionality: { classes: Test | null; all: Test | null };
}

export interface Survival extends Counted, Warnings {
  time: string;
  event: string;
  /** The values of `event` that were taken for the event. */
  eventValues: string[];
  classes: Output<"kaplanMeier">["classes"];
  logRank: { statistic: Figure; df: Figure; p: Figure };
  crude: CoxModel;
  adjusted?: CoxModel;
  /** Those of `adjusted` if there is one, otherwise those of `crude`. */
  hazardRatios: TermRatio[];
}

export interface Join {
  file: string;
  matched: number;
  /** Analysed subjects that the second file lacks. */
  unmatched: string[];
  /** Ids of the second file that the first lacks. */
  unknown: string[];
}

export interface AfterResult extends Warnings {
  /** As run. */
  recipe: AfterSpec;
  /** Null if there was no fit to describe; a notice says why. */
  k: number | null;
  reference: number;
  sizes: number[];
  join?: Join;
  /** D[k][s], the probability that a member of class k is assigned to s. Present where corrections were possible. */
  misclassification?: number[][];
  describe?: Characteristic[];
  predictors?: Predictors;
  outcomes?: LaterOutcome[];
  survival?: Survival;
}
