// One row for each model that was tried, at its chosen number of classes.

import { group, least } from "d3-array";
import { pairOf } from "../../wasm/dual/result.ts";
import { families as growthFamilies } from "../../wasm/growth/families.ts";
import { isDual, isGrowth } from "../../wasm/kinds.ts";
import type { LikelihoodFit } from "../../wasm/likelihood/result.ts";
import type { Fit } from "../../wasm/result.ts";
import { wideColumns } from "../../wasm/study/layout.ts";
import { hasTime } from "../../wasm/study/study.ts";
import { joined } from "../../wasm/text.ts";
import { entropyFormat } from "../numbers.ts";
import { namingOf } from "./labels.ts";
import type { Showing } from "./presenter.ts";
import { chosenK, describe } from "./registry.ts";
import type { ReportTable } from "./table.ts";

const chosenFit = (tried: Showing): Partial<LikelihoodFit> => {
  const fit: Partial<LikelihoodFit> = (tried.result.fits as Fit[]).find(({ k }) => k === chosenK(tried)) ?? {};
  return { ...fit, ...fit.adjusted };
};

/** What decides the values that are analysed. Another scale of time leaves them alone, unless a step uses it. */
function valuesKey({ result: { recipe, ids } }: Showing): unknown[] {
  const { id, time, times, fromFirstVisit, outcome, wide, minVisits, categorical, reference, ...reading } = recipe.data;
  const timing = reading.prepare?.length ? [time, times, fromFirstVisit, wide] : [];
  const given = Object.entries(reading).filter(([, value]) => JSON.stringify(value ?? []).replace("{}", "[]") !== "[]");
  return [ids, wideColumns(recipe.data).sort(), timing, given.sort(([a], [b]) => a.localeCompare(b))];
}

// Likelihoods can be compared only on the same values, and a density never with a probability.
function likelihoodKey(tried: Showing): string {
  const { result } = tried;
  const { observations, coding, recipe } = result;
  const curves = isDual(result) ? result.outcomes : isGrowth(result) && [result];
  const families = curves
    ? curves.flatMap((own) => own.families.map((family) => growthFamilies[family].discrete))
    : [recipe.model.method, Reflect.get(recipe.model, "family")];
  // An event or dropout adds a part of its own to the likelihood.
  const [bounds, event, dropout] = ["bounds", "event", "dropout"].map((option) => Reflect.get(recipe.model, option));
  const parts = [
    isDual(result) ? result.outcomes.map((own) => own.recipe.model.bounds) : bounds,
    event && [event.time, event.event, event.entry],
    Boolean(dropout),
  ];
  return JSON.stringify([valuesKey(tried), observations, coding.outcomes, families, parts]);
}

export function historyTable(history: (Showing & { id: number })[]): ReportTable {
  const scored = history.filter((tried) => chosenFit(tried).converged && typeof chosenFit(tried).bic === "number");
  const comparable = [...group(scored, likelihoodKey).values()];
  const best = comparable.filter((set) => set.length > 1).map((set) => least(set, (tried) => chosenFit(tried).bic));
  const setOf = (tried: (typeof history)[number]) =>
    String.fromCharCode(65 + comparable.findIndex((set) => set.includes(tried)));
  const several = comparable.length > 1;
  const bySheet = new Set(history.map(({ result }) => result.recipe.data.sheet)).size > 1;
  return {
    id: "models-tried",
    title: { en: "Models tried", zh: "已尝试的模型" },
    columns: [
      { label: { en: "No.", zh: "序号" }, format: "integer" },
      { label: { en: "Model", zh: "模型" } },
      ...(bySheet ? [{ label: { en: "Sheet", zh: "工作表" } }] : []),
      {
        label: history.some(({ result }) => hasTime(result.coding))
          ? { en: "Outcome", zh: "结局" }
          : { en: "Indicators", zh: "指标" },
      },
      { label: { en: "Subjects", zh: "个体数" }, format: "integer" },
      { label: { en: "Chosen k", zh: "所选 k" }, format: "integer" },
      { label: { en: "Log-likelihood", zh: "对数似然" }, format: { decimals: 2 } },
      { label: "BIC", format: { decimals: 1 }, better: "lower" },
      ...(several ? [{ label: { en: "Set", zh: "可比组" } }] : []),
      { label: { en: "Entropy", zh: "熵" }, format: entropyFormat(3) },
      { label: { en: "Smallest class", zh: "最小类别占比" }, format: "percent" },
    ],
    rows: history.map((tried) => {
      const { logLik = "", bic = "", entropy = "", classes = [] } = chosenFit(tried);
      const { result } = tried;
      return {
        cells: [
          tried.id,
          describe(result),
          ...(bySheet ? [result.recipe.data.sheet?.toString() ?? { en: "Default", zh: "默认" }] : []),
          joined(", ", ...result.coding.outcomes.map(({ name }) => namingOf(result).heading(name))),
          result.subjects,
          isDual(result) ? pairOf(result).join(" × ") : chosenK(tried),
          logLik,
          { value: bic, mark: best.includes(tried) ? "best" : undefined },
          ...(several ? [scored.includes(tried) ? setOf(tried) : ""] : []),
          entropy,
          classes.length > 0 ? Math.min(...classes.map(({ share, peakShare = share }) => peakShare)) : "",
        ],
      };
    }),
    notes: several
      ? [
          {
            en: "Compare BIC only within a set: models of the same observations and the same kind of outcome.",
            zh: "BIC 只能在同一可比组内比较，即观测相同、结局类型相同的模型。",
          },
        ]
      : [],
  };
}
