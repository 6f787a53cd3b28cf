// A recipe's defaults, and the engine's description of its model.
import { Refusal } from "../errors.ts";
import { classCountsFor } from "../likelihood/run.ts";
import type { Coding } from "../study/study.ts";
import { grouped } from "../text.ts";
import { type CheckedTransitionRecipe, type TransitionModel, transitionLimits } from "./recipe.ts";
import type { TransitionSpec } from "./result.ts";

export const defaultStates = 5;

export function settleModel(model: TransitionModel): TransitionModel {
  if (model.family === "normal") return { ...model, residual: model.residual ?? "shared" };
  if (model.residual === undefined) return model;
  throw new Refusal("unknown-option", {
    en: 'Categorical indicators have no residual variance. Remove "model.residual", or set the family to "normal".',
    zh: "分类指标没有残差方差。请删除“model.residual”，或把指标类型（family）改为“normal”。",
  });
}

export const specOf = (model: TransitionModel, { outcomes }: Coding, waves: number[]): TransitionSpec => ({
  waves,
  indicators: outcomes.map(({ levels = [] }) => ({ categories: levels.length, centre: 0, scale: 1 })),
  sharedTransitions: model.transitions === "shared",
  varianceByState: model.residual === "byClass",
});

function parametersOf({ waves, indicators, sharedTransitions, varianceByState }: TransitionSpec, k: number): number {
  const chain = (k - 1) * (1 + k * (sharedTransitions ? 1 : waves.length - 1));
  const ofIndicator = (categories: number) => (categories > 0 ? k * (categories - 1) : k + (varianceByState ? k : 1));
  return indicators.reduce((total, { categories }) => total + ofIndicator(categories), chain);
}

/** The numbers of states to fit. The default stops where the model would grow too large. */
export function stateCounts({ k }: CheckedTransitionRecipe, spec: TransitionSpec, subjects: number): number[] {
  const { parameters, subjectWaves } = transitionLimits;
  if (subjects * spec.waves.length > subjectWaves)
    throw new Refusal("too-large", {
      en: `${grouped(subjects)} subjects at ${spec.waves.length} waves are more than the ${grouped(subjectWaves)} subject-waves that latent transition analysis takes. Fit a sample of the subjects, then score the others.`,
      zh: `${grouped(subjects)} 个个体 × ${spec.waves.length} 个时点，超过了潜在转变分析的上限 ${grouped(subjectWaves)}。请先用部分个体拟合，再对其余个体进行归类。`,
    });
  const counts = classCountsFor(k, subjects, defaultStates);
  const excess = counts.find((count) => parametersOf(spec, count) > parameters);
  if (excess === undefined) return counts;
  if (!k && excess > 2) return counts.filter((count) => count < excess);
  const count = grouped(parametersOf(spec, excess));
  const sharing = spec.sharedTransitions
    ? { en: "", zh: "" }
    : { en: 'Set the transitions to "shared". ', zh: "请改用各步相同的转变概率（shared）。" };
  throw new Refusal("too-many-parameters", {
    en: `With ${excess} states this model has ${count} parameters, and the limit is ${parameters}. ${sharing.en}Fewer states, indicators or categories make it smaller.`,
    zh: `${excess} 个状态时模型有 ${count} 个参数，超过了上限 ${parameters}。${sharing.zh}减少状态、指标或类别可使模型变小。`,
  });
}
