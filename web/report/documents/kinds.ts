// Which family of methods a result comes from.
import type { ClusterResult } from "../../../wasm/cluster/result.ts";
import { growthSchemas } from "../../../wasm/growth/recipe.ts";
import type { GrowthResult } from "../../../wasm/growth/result.ts";
import type { Result } from "../../../wasm/methods.ts";
import type { TransitionResult } from "../../../wasm/transition/result.ts";
import type { WavesResult } from "../../../wasm/waves/result.ts";

export const isGrowth = (result: Result): result is GrowthResult => result.recipe.model.method in growthSchemas;

export const isCluster = (result: Result): result is ClusterResult =>
  ["kmeans", "dtw", "kshape"].includes(result.recipe.model.method);

export const isWaves = (result: Result): result is WavesResult => result.recipe.model.method === "waves";

export const isTransition = (result: Result): result is TransitionResult => result.recipe.model.method === "lta";
