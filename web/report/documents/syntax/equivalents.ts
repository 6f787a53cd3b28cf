// The reported model in other programs, where they fit the very same likelihood.

import { isGrowth, isTransition } from "../../../../wasm/kinds.ts";
import type { ClassFit } from "../../../../wasm/result.ts";
import type { Showing } from "../../presenter.ts";
import { chosenK } from "../../registry.ts";
import { specOfResult } from "../wording/growth.ts";
import type { Lack, Script } from "./common.ts";
import { lcmmScript } from "./lcmm.ts";
import { mplusScript } from "./mplus.ts";
import { mplusTransitionScript } from "./mplus-transitions.ts";
import { stataScript } from "./stata.ts";

export type Equivalent = { program: string } & (Script | Lack);

export function equivalentsOf(showing: Showing): Equivalent[] {
  const { result, study } = showing;
  const k = chosenK(showing);
  const reported = (fit: ClassFit) => fit.k === k && fit.classes.length > 0;
  if (study && isTransition(result))
    return result.fits
      .filter(reported)
      .map((fit) => ({ program: "Mplus", ...mplusTransitionScript(result, fit, study.panel) }));
  if (!study || !isGrowth(result)) return [];
  return result.fits.filter(reported).flatMap((fit) => {
    const fitted = { result, fit, spec: specOfResult(result), panel: study.panel };
    return [
      { program: "R (lcmm)", ...lcmmScript(fitted) },
      { program: "Mplus", ...mplusScript(fitted) },
      { program: "Stata (traj)", ...stataScript(fitted) },
    ];
  });
}
