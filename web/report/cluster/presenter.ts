import type { ClusterResult } from "../../../wasm/cluster/result.ts";
import { suggestNames } from "../names.ts";
import type { Presenter } from "../presenter.ts";
import { classCurves, figures, inOwnUnits } from "./figures.ts";
import { fitTable, tables } from "./tables.ts";
import { describeModel, methodNames } from "./words.ts";

export default {
  applies: ({ recipe }) => recipe.model.method in methodNames,
  describe: ({ recipe }) => describeModel(recipe.model),
  fitTable,
  // Scaled series have no level to name.
  classNames(result, k) {
    const fit = result.fits.find((each) => each.k === k);
    return fit && inOwnUnits(result) ? suggestNames(classCurves(result, fit).map(({ mean }) => mean)) : undefined;
  },
  tables,
  figures,
} satisfies Presenter<ClusterResult>;
