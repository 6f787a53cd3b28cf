// Which family of methods a result comes from.
import type { ClusterResult } from "./cluster/result.ts";
import { growthSchemas } from "./growth/recipe.ts";
import type { GrowthResult } from "./growth/result.ts";
import type { Result } from "./methods.ts";
import type { TransitionResult } from "./transition/result.ts";
import type { WavesResult } from "./waves/result.ts";

export const isGrowth = (result: Result): result is GrowthResult => result.recipe.model.method in growthSchemas;

export const isCluster = (result: Result): result is ClusterResult =>
  ["kmeans", "dtw", "kshape"].includes(result.recipe.model.method);

export const isWaves = (result: Result): result is WavesResult => result.recipe.model.method === "waves";

export const isTransition = (result: Result): result is TransitionResult => result.recipe.model.method === "lta";

export const hasClasses = (result: Result): boolean => result.fits.some((fit) => "assignment" in fit);

export const isLikelihood = (result: Result): boolean => "leastShare" in result;
