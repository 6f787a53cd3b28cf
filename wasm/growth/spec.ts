// A recipe's model, with its defaults filled in, as the core takes it.
import type { OpenArgs } from "../core-types.ts";
import type { Coding } from "../study/study.ts";
import type { CheckedGrowthRecipe, Family } from "./recipe.ts";

export type GrowthModel = CheckedGrowthRecipe["model"];
export type GrowthSpec = OpenArgs<"GrowthProblem">[1];
type Bounds = [number | null, number | null];

/** The highest degree that "auto" and "all" try. */
export const searchedDegree = 3;

export function familiesOf(model: GrowthModel, outcomes: number): Family[] {
  const family = "family" in model ? model.family : "normal";
  return Array.isArray(family) ? family : Array.from({ length: outcomes }, () => family);
}

/** Whether `bounds` lists a pair (or null) for each outcome, rather than being one pair for all. */
export const boundsByOutcome = (bounds: unknown[]): bounds is (Bounds | null)[] => bounds.some(Array.isArray);

function boundsOf(model: GrowthModel, outcome: number): Bounds {
  const bounds = ("bounds" in model && model.bounds) || [];
  const [lower = null, upper = null] = boundsByOutcome(bounds) ? (bounds[outcome] ?? []) : (bounds as Bounds);
  return [lower, upper];
}

/** `highest` caps the degrees that "auto" and "all" try. */
function degreeRange({ degree = 0 }: GrowthModel, highest: number): [number, number] {
  if (degree === "all") return [0, highest];
  if (degree === "auto") return [Math.min(1, highest), highest];
  return [Math.min(...[degree].flat()), Math.max(...[degree].flat())];
}

export function specOf(model: GrowthModel, coding: Coding, highest: number): GrowthSpec {
  const [leastDegree, degree] = degreeRange(model, highest);
  return {
    degree,
    leastDegree,
    knots: model.knots ?? [],
    randomTerms: "diagonal" in model ? (model.random ?? 0) + 1 : 0,
    diagonal: "diagonal" in model && model.diagonal,
    covariance: "covariance" in model ? model.covariance : "shared",
    residual: model.residual,
    zeroDegree: ("zeroDegree" in model && model.zeroDegree) || 0,
    outcomes: familiesOf(model, coding.outcomes.length).map((family, outcome) => {
      const [lower, upper] = family === "censored" ? boundsOf(model, outcome) : [null, null];
      return { family, lower, upper };
    }),
    covariates: coding.covariates.map((term) => {
      const { degree = 0, byClass = false } = model.covariates.find(({ column }) => column === term.column) ?? {};
      return { degree, byClass };
    }),
  };
}

export const curveTerms = ({ knots, degree }: GrowthSpec): number => (knots.length > 0 ? knots.length + 2 : degree + 1);
export const residualByTime = ({ residual }: { residual: string }): boolean => residual.endsWith("Time");
