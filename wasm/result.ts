// What the results of all methods share. A result is plain JSON; a figure that is undefined or infinite is null.
import type { Coding, Exclusion, Study } from "./study/study.ts";
import { type Notice, type Warnings, warningsOf } from "./text.ts";

export type Figure = number | null;

export interface Fit extends Warnings {
  k: number;
  converged: boolean;
}

export interface ClassSummary {
  share: number;
  size: number;
  /** Likelihood methods: each subject's probability of this class, in the order of `ids`. */
  posterior?: number[];
}

/** Classes are numbered from the lowest mean level to the highest. A fit that failed has none. */
export interface ClassFit<Class extends ClassSummary = ClassSummary> extends Fit {
  starts: { run: number; reachedBest: number };
  /** Each subject's class, from 1, in the order of `ids`. */
  assignment: number[];
  classes: Class[];
}

export interface StudySummary extends Warnings {
  subjects: number;
  observations: number;
  ids: string[];
  excluded: Exclusion[];
  coding: Coding;
}

export interface Recommendation {
  recommended: number | null;
  /** The first says why this k, or why none; the rest are caveats. */
  reasons: Notice[];
}

export interface ResultOf<Recipe, OneFit extends Fit> extends StudySummary, Recommendation {
  /** As run, with every default filled in. */
  recipe: Recipe;
  fits: OneFit[];
}

export function summarise({ ids, excluded, panel, coding, notices }: Study, more: Notice[] = []): StudySummary {
  const summary = { subjects: ids.length, observations: panel.time.length, ids, excluded, coding };
  return { ...summary, ...warningsOf([...notices, ...more]) };
}
