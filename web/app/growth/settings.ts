// The settings of the four growth methods, and how they become a recipe.
import type { CheckedGrowthRecipe, Family, GrowthRecipe } from "../../../wasm/growth/recipe.ts";
import type { Study } from "../../../wasm/study/study.ts";
import { type FamilySuggestion, suggestFamily } from "../../table/family.ts";
import type { DataInHand, FormProps } from "../features.ts";

type Options<Method> = Partial<Omit<Extract<CheckedGrowthRecipe["model"], { method: Method }>, "method">>;

export type Model = { method: GrowthRecipe["model"]["method"] } & Options<"gbtm"> & Omit<Options<"gmm">, "degree">;
export type GrowthSettings = Omit<GrowthRecipe, "data" | "model"> & { model: Model };
export type GrowthForm = FormProps<GrowthSettings>;
export type Bounds = [number | null, number | null];

export const modelSetter =
  ({ settings, onChange }: GrowthForm) =>
  (change: Partial<Model>) =>
    onChange({ ...settings, model: { ...settings.model, ...change } });

export const largestK = ({ k = 1 }: GrowthSettings): number => Math.max(...[k].flat());

export const degreesByClass = (given: number[], k: number): number[] =>
  Array.from({ length: k }, (_, at) => given[at] ?? 2);

const suggested = new WeakMap<Study, FamilySuggestion[]>();

export interface OutcomeChoice {
  name: string;
  family: Family;
  bounds: Bounds;
  suggestion: FamilySuggestion;
}

/** Each outcome's family and bounds: the user's choice, or else what its values suggest. */
export function outcomeChoices({ family, bounds }: Model, study?: Study): OutcomeChoice[] {
  if (!study) return [];
  if (!suggested.has(study)) suggested.set(study, study.panel.outcomes.map(suggestFamily));
  const byOutcome = bounds?.some(Array.isArray);
  return (suggested.get(study) as FamilySuggestion[]).map((suggestion, at) => ({
    name: study.coding.outcomes[at].name,
    family: (Array.isArray(family) ? family[at] : family) ?? suggestion.family,
    bounds: ((byOutcome ? bounds?.[at] : bounds) ?? suggestion.bounds ?? [null, null]) as Bounds,
    suggestion,
  }));
}

/** Several outcomes, counts and yes-or-no outcomes are beyond the normal models. */
export function needsGbtm({ study }: DataInHand): boolean {
  const choices = outcomeChoices({ method: "gbtm" }, study);
  return choices.length > 1 || !hasResiduals(choices);
}

export const hasResiduals = (choices: OutcomeChoice[]): boolean =>
  choices.length === 0 || choices.some(({ family }) => family === "normal" || family === "censored");

/** Fills in the suggested families, and leaves out what the form does not show for them. */
export function finishGbtm(settings: GrowthSettings, { study }: DataInHand): GrowthSettings {
  const { bounds: _, zeroDegree, residual, ...model } = settings.model;
  const choices = outcomeChoices(settings.model, study);
  if (choices.length === 0) return settings;
  const has = (family: Family) => choices.some((choice) => choice.family === family);
  const bounds = choices.map((choice) => (choice.family === "censored" ? choice.bounds : null));
  const k = largestK(settings);
  return {
    ...settings,
    ...(Array.isArray(model.degree) && { k: [k] }),
    model: {
      ...model,
      ...(Array.isArray(model.degree) && { degree: degreesByClass(model.degree, k) }),
      family: choices.length > 1 ? choices.map(({ family }) => family) : choices[0].family,
      ...(has("censored") && { bounds: choices.length > 1 ? bounds : choices[0].bounds }),
      ...(has("zip") && { zeroDegree }),
      ...(hasResiduals(choices) && { residual }),
    },
  };
}
