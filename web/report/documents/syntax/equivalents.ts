// The reported model in other programs, where they fit the very same likelihood.
import type { Showing } from "../../presenter.ts";
import { chosenK } from "../../registry.ts";
import { isGrowth } from "../kinds.ts";
import { specOfResult } from "../wording/growth.ts";
import type { Lack, Script } from "./common.ts";
import { lcmmScript } from "./lcmm.ts";
import { mplusScript } from "./mplus.ts";
import { stataScript } from "./stata.ts";

export type Equivalent = { program: string } & (Script | Lack);

export function equivalentsOf(showing: Showing): Equivalent[] {
  const { result, study } = showing;
  const k = chosenK(showing);
  if (!study || !isGrowth(result)) return [];
  const fit = result.fits.find((each) => each.k === k && each.classes.length > 0);
  if (!fit) return [];
  const fitted = { result, fit, spec: specOfResult(result), panel: study.panel };
  return [
    { program: "R (lcmm)", ...lcmmScript(fitted) },
    { program: "Mplus", ...mplusScript(fitted) },
    { program: "Stata (traj)", ...stataScript(fitted) },
  ];
}
