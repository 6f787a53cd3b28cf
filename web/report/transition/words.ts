// Names for a model of transitions, its steps and its states.
import { extent, maxIndex } from "d3-array";
import { timeText } from "../../../wasm/study/dates.ts";
import { joined, listOf, separators, type Text, verbatim } from "../../../wasm/text.ts";
import type { Profile, TransitionFit, TransitionResult } from "../../../wasm/transition/result.ts";

export function describeTransitions({ recipe: { model } }: TransitionResult): Text {
  const parts = [
    verbatim("LTA"),
    model.family === "normal"
      ? { en: "normal indicators", zh: "连续指标" }
      : { en: "categorical indicators", zh: "分类指标" },
    model.transitions === "shared"
      ? { en: "shared transitions", zh: "各步转变概率相同" }
      : { en: "transitions by step", zh: "各步转变概率不同" },
    ...(model.residual === "byClass" ? [{ en: "variances by class", zh: "各类方差不同" }] : []),
  ];
  return joined(separators.comma, ...parts);
}

/** "grade 7", or a date. */
export const waveLabel = ({ coding: { time } }: Pick<TransitionResult, "coding">, at: number): string =>
  time.origin ? timeText(time, at) : `${time.name} ${timeText(time, at)}`;

export function stepLabel(result: TransitionResult, matrix: number): Text {
  const { waves, coding, recipe } = result;
  if (recipe.model.transitions === "shared" && waves.length > 2) return { en: "Every step", zh: "每一步" };
  return verbatim(`${waveLabel(result, waves[matrix])} → ${timeText(coding.time, waves[matrix + 1])}`);
}

const levelOf = (profile: Profile): number =>
  "mean" in profile
    ? profile.mean.estimate
    : profile.probabilities.reduce((total, { estimate }, at) => total + at * estimate, 0);

// Other words are in alphabetical order, which says nothing of high and low.
const isOrdered = (levels: string[] = []) =>
  levels.every((level) => Number.isFinite(Number(level))) ||
  /^(no,yes|false,true|n,y|否,是|无,有)$/i.test(levels.join());

function byLevel({ coding }: TransitionResult, { classes }: TransitionFit): Text[] {
  const levels = classes.map(({ profile }) => profile.map(levelOf));
  const ranges = coding.outcomes.map((_, item) => extent(levels, (own) => own[item]) as [number, number]);
  return levels.map((own) => {
    const places = own.map((level, item) => (level - ranges[item][0]) / (ranges[item][1] - ranges[item][0]));
    const high = coding.outcomes.filter((_, item) => places[item] > 0.6).map(({ name }) => name);
    if (high.length === own.length)
      return { en: own.length > 1 ? "High on all" : "High", zh: own.length > 1 ? "各项均高" : "高水平" };
    if (places.every((place) => place < 0.3))
      return { en: own.length > 1 ? "Low on all" : "Low", zh: own.length > 1 ? "各项均低" : "低水平" };
    if (high.length === 0) return { en: "Moderate", zh: "中等水平" };
    const named = listOf(high, 3);
    return { en: `High on ${named.en}`, zh: `${named.zh} 较高` };
  });
}

/** Names from the states' profiles, if these tell them all apart. */
export function stateNames(result: TransitionResult, fit: TransitionFit): Text[] | undefined {
  const { outcomes } = result.coding;
  if (fit.k === 1) return [{ en: "All subjects", zh: "全部个体" }];
  const mostly = ({ profile: [only] }: TransitionFit["classes"][number]) => {
    const level = "mean" in only || outcomes[0].levels?.[maxIndex(only.probabilities, ({ estimate }) => estimate)];
    return { en: `Mostly ${level}`, zh: `多为 ${level}` };
  };
  const names = outcomes.every(({ levels }) => isOrdered(levels))
    ? byLevel(result, fit)
    : outcomes.length === 1
      ? fit.classes.map(mostly)
      : [];
  return new Set(names.map(({ en }) => en)).size === fit.k ? names : undefined;
}
