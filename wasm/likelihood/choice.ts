// Compares the fits, and recommends a number of classes.

import { sum } from "d3-array";
import { type Figure, leastShareOf, type Recommendation } from "../result.ts";
import { reasonsFor } from "./reasons.ts";
import type { Criterion } from "./recipe.ts";
import type { Choice, LikelihoodFit, RankedCriterion } from "./result.ts";

/** 1 where smaller is better, -1 where larger is. */
const directions = { aic: 1, bic: 1, abic: 1, caic: 1, icl: 1, naginBic: -1, naginBicObservations: -1 };

const comparable = (fit: LikelihoodFit): boolean => fit.converged && !fit.collapsed;

function bestBy(criterion: RankedCriterion, fits: LikelihoodFit[]): LikelihoodFit | undefined {
  const badness = (fit: LikelihoodFit) => directions[criterion] * (fit[criterion] as number);
  return fits.filter((fit) => fit[criterion] !== null).sort((a, b) => badness(a) - badness(b))[0];
}

/** Each model's probability from its Nagin's BIC. */
export function probabilities(naginBics: Figure[]): Figure[] {
  const top = Math.max(...naginBics.filter((bic) => bic !== null));
  const weights = naginBics.map((bic) => (bic === null ? null : Math.exp(bic - top)));
  const total = sum(weights);
  return weights.map((weight) => (weight === null ? null : weight / total));
}

function evidenceOf(fit: LikelihoodFit, smaller?: LikelihoodFit): Pick<LikelihoodFit, "evidence"> {
  if (!smaller || !comparable(fit) || !comparable(smaller) || fit.bic === null || smaller.bic === null) return {};
  const value = smaller.bic - fit.bic;
  const strength =
    value <= 0 ? "none" : value < 2 ? "weak" : value <= 6 ? "moderate" : value <= 10 ? "strong" : "veryStrong";
  return { evidence: { value, strength } };
}

function recommend(fits: LikelihoodFit[], criterion: Criterion, choice: Choice): Recommendation {
  const sound = fits.filter((fit) => fit.converged && fit.adequate.size && fit.adequate.posterior);
  const chosen = bestBy(criterion, sound);
  // A large class without variance beats every proper fit by a margin that only the floor decides.
  const recommended = chosen && !chosen.collapsed ? chosen : undefined;
  return {
    recommended: recommended?.k ?? null,
    reasons: reasonsFor({ fits, criterion, recommended, collapsed: chosen?.collapsed ?? false, ...choice }),
  };
}

/** The fits in rising order with the figures that compare them, and the recommendation. */
export function choose<Fit extends LikelihoodFit>(
  unordered: Fit[],
  subjects: number,
  criterion: Criterion,
): { fits: Fit[] } & Choice & Recommendation {
  const ordered = unordered.toSorted((a, b) => a.k - b.k);
  const chances = probabilities(ordered.map((fit) => (comparable(fit) ? fit.naginBic : null)));
  const fits = ordered.map((fit, i) => ({
    ...fit,
    ...evidenceOf(
      fit,
      ordered.find(({ k }) => k === fit.k - 1),
    ),
    probability: chances[i],
  }));
  const best = Object.fromEntries(
    (Object.keys(directions) as RankedCriterion[]).flatMap((name) => {
      const fit = bestBy(name, fits.filter(comparable));
      return fit ? [[name, fit.k]] : [];
    }),
  );
  const choice = { best, leastShare: leastShareOf(subjects) };
  return { ...recommend(fits, criterion, choice), ...choice, fits };
}

/** The same result, recommending by another criterion. Nothing is refitted. */
export function withCriterion<Result extends { recipe: { criterion: Criterion }; fits: LikelihoodFit[] } & Choice>(
  result: Result,
  criterion: Criterion,
): Result {
  const { best, leastShare } = result;
  return {
    ...result,
    recipe: { ...result.recipe, criterion },
    ...recommend(result.fits, criterion, { best, leastShare }),
  };
}
