import type { WavesResult } from "../../../wasm/waves/result.ts";
import type { Presenter } from "../presenter.ts";
import { browsingOf, overviewFigure, seriesFigure, studyOfDerived } from "./figures.ts";
import { estimatesTable, seriesTable, wavesFitTable } from "./tables.ts";

export default {
  applies: ({ recipe }) => recipe.model.method === "waves",
  describe: ({ recipe }) =>
    recipe.model.counts === "cumulative"
      ? { en: "Logistic waves from running totals", zh: "Logistic 流行波（累计数）" }
      : { en: "Logistic waves from new cases", zh: "Logistic 流行波（新增病例数）" },
  fitTable: wavesFitTable,
  nested: ({ result }) =>
    result.cluster && result.derived && { result: result.cluster, study: studyOfDerived(result, result.derived) },
  tables: ({ result, k }) =>
    result.fits
      .filter((fit) => fit.k === k)
      .flatMap((fit) => [estimatesTable(result, fit), seriesTable(result, fit)])
      .map((table) => ({ ...table, topic: "estimates" })),
  figures({ result, k, choices }) {
    const { series, page } = browsingOf({ result, choices });
    const overview = result.ids.length > 1 ? [overviewFigure(result, k, page)] : [];
    return [seriesFigure(result, k, series), ...overview].map((figure) => ({ ...figure, topic: "classes" }));
  },
} satisfies Presenter<WavesResult>;
