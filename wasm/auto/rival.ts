// Holds a model that the user chose against its neighbours: one that needs no classes, or a far better distribution.
import type { MethodOutput } from "../core-types.ts";
import { families } from "../growth/families.ts";
import { randomNames } from "../growth/options/variation.ts";
import { growthOptions } from "../growth/options.ts";
import { parallelObstacle } from "../growth/parallel.ts";
import type { GrowthFit, GrowthResult } from "../growth/result.ts";
import type { GrowthSpec } from "../growth/spec.ts";
import { noTransform, transforms } from "../growth/transforms.ts";
import type { Pool, Shared } from "../pool/pool.ts";
import type { Coding, Study } from "../study/study.ts";
import { distinct, grouped, joined, type Notice, separators, type Text } from "../text.ts";
import { ofOneOutcome, readingText, treatmentOf } from "./explain.ts";
import { modelOf } from "./model.ts";
import type { OutcomeReading, Rival } from "./result.ts";
import { declaredOf, type Groundwork, mostOutcomes, withSelection } from "./testbed.ts";

type Challenger = NonNullable<Awaited<MethodOutput<"SelectionPlanner", "challenge">>>;

function featureOf({ aspect, outcome }: Challenger["changes"][number], spec: GrowthSpec, coding: Coding): Text {
  const { family, transform } = spec.outcomes[outcome];
  if (aspect === "random") return randomNames[spec.randomTerms - 1];
  if (aspect === "transform") return ofOneOutcome(transforms[transform].phrase ?? noTransform, outcome, coding);
  if (aspect === "autocorrelation") return growthOptions.autocorrelation.phrase?.(true) as Text;
  const { en, zh } = families[family].name;
  return { en: `${en} distribution`, zh: `${zh}分布` };
}

function causeOf({ spec, bic, ownBic, changes }: Challenger, outcome: OutcomeReading, { coding }: Study): Text {
  const [reading, treatment] = [readingText(outcome, coding.outcomes[0]), treatmentOf(spec)];
  if (ownBic === null)
    return {
      en: `${reading.en}, so it is better modelled ${treatment.en}.`,
      zh: `${reading.zh}，更适合按${treatment.zh}建模。`,
    };
  const features = joined(separators.comma, ...distinct(changes.map((change) => featureOf(change, spec, coding))));
  const gain = grouped(Math.ceil(ownBic - bic));
  return {
    en: `Another model (${features.en}) has a BIC that is better by ${gain}.`,
    zh: `另一个模型（${features.zh}）的 BIC 改善了 ${gain}。`,
  };
}

function noticeOf(challenger: Challenger, outcome: OutcomeReading, study: Study): Notice {
  const alone = challenger.k === 1;
  const effect = alone
    ? {
        en: "That model needs no classes, so these may not be real.",
        zh: "该模型不需要分类，因此这些类别未必真实存在。",
      }
    : {
        en: "The wrong distribution can make up classes, so try that model before you report these.",
        zh: "分布选得不当会造出虚假的类别，报告结果前请先试用该模型。",
      };
  const text = joined(separators.sentence, causeOf(challenger, outcome, study), effect);
  return { code: alone ? "one-class-rival" : "better-family", ...text };
}

/** Laid beside the fits, when a worker has nothing else to do. Absent where no models can be compared. */
export async function groundworkForRivals(
  problem: Shared<"GrowthProblem">,
  spec: GrowthSpec,
  { outcomes }: Coding,
  seed: number,
): Promise<Groundwork | undefined> {
  const chosen = spec.outcomes.map(({ family }) => family);
  if (chosen.length > mostOutcomes || parallelObstacle(chosen, outcomes)) return undefined;
  return problem.call("groundwork", [outcomes.map(declaredOf), seed], { priority: Number.POSITIVE_INFINITY });
}

export async function rivalOf(
  { recipe }: GrowthResult,
  fit: GrowthFit,
  { spec, study, groundwork }: { spec: GrowthSpec; study: Study; groundwork: Groundwork },
  pool: Pool,
): Promise<Rival | undefined> {
  const posteriors = Array.from(groundwork.testbed.subjects, (at) => fit.classes.map(({ posterior }) => posterior[at]));
  // Degrees by class are held against one for all.
  const given = { ...spec, leastDegree: spec.degree, event: null, dropout: null };
  const challenger = await withSelection(groundwork, given, recipe, pool, (planner) =>
    planner.ask("challenge", [posteriors]),
  );
  // Rivals are fitted to the values alone, which cannot speak against classes that differ in how they leave.
  if (!challenger || (challenger.k === 1 && (spec.event || spec.dropout))) return undefined;
  const { k, bic, ownBic } = challenger;
  const notice = noticeOf(challenger, groundwork.outcomes[0], study);
  return {
    model: modelOf(challenger.spec, recipe.model),
    k,
    bic: ownBic === null ? null : bic,
    chosenBic: ownBic,
    notice,
  };
}
