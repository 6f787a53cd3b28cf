// The methods text of any result, written from what was run.

import { isCluster, isGrowth, isTransition, isWaves } from "../../../../wasm/kinds.ts";
import type { Text } from "../../../../wasm/text.ts";
import type { Showing } from "../../presenter.ts";
import { chosenK, nestedOf } from "../../registry.ts";
import { afterWords } from "./after.ts";
import { clusterWords } from "./cluster.ts";
import { dataWords } from "./data.ts";
import { growthWords } from "./growth.ts";
import { transitionWords } from "./transition.ts";
import { validationWords } from "./validation.ts";
import { derivedWords, wavesWords } from "./waves.ts";

function modelWords({ result }: Showing, k: number): Text[] {
  if (isGrowth(result)) return growthWords(result, k);
  if (isCluster(result)) return clusterWords(result, k);
  return isTransition(result) ? transitionWords(result, k) : wavesWords(result, k);
}

function analysisWords(showing: Showing): Text[] {
  const { result } = showing;
  const [k, nested] = [chosenK(showing), nestedOf(showing)];
  return [
    ...modelWords(showing, k),
    ...(result.validation ? [validationWords(result.validation)] : []),
    ...(result.after ? afterWords(result.after, k) : []),
    ...(nested && isWaves(result) && result.derived ? [derivedWords(result.derived), ...analysisWords(nested)] : []),
  ];
}

/** One text for each paragraph. */
export const methodsWords = (showing: Showing): Text[] => [dataWords(showing), ...analysisWords(showing)];
