// Each table that follows the classes.

import { sum } from "d3-array";
import type { Args, Output } from "../core-types.ts";
import type { Pool } from "../pool/pool.ts";
import { folded } from "../study/table.ts";
import { listOf, type Notice, warningsOf } from "../text.ts";
import { type AfterColumn, variableOf } from "./columns.ts";
import type { FollowUp } from "./follow-up.ts";
import type { OwnModel } from "./own-model.ts";
import { nameTerm, otherClasses, problemNotices } from "./ratios.ts";
import type { AfterSpec, SurvivalSpec } from "./recipe.ts";
import type {
  Characteristic,
  Comparison,
  Counted,
  CoxModel,
  LaterOutcome,
  OddsRatio,
  Predictors,
  Survival,
} from "./result.ts";

export interface Setting {
  pool: Pool;
  classes: Args<"kaplanMeier">[0];
  /** From 1. */
  reference: number;
  misclassification: Output<"misclassificationOf">;
  ownModel?: OwnModel;
}

const counted = ({ classes }: Setting, n: number): Counted => ({ n, leftOut: classes.assigned.length - n });
const totalOf = (classes: { n: number }[]) => sum(classes, ({ n }) => n);

export async function characteristic(
  { pool, classes }: Setting,
  column: AfterColumn,
  summaries: AfterSpec["summaries"] = {},
): Promise<Characteristic> {
  const { name, levels, values } = column;
  if (levels)
    return {
      column: name,
      summary: "count",
      levels,
      ...(await pool.call("describeCategories", [classes, variableOf(column)])),
    };
  const row = await pool.call("describeQuantity", [classes, values]);
  const chosen = Object.entries(summaries).find(([key]) => folded(key) === folded(name))?.[1];
  const summary = chosen ?? (Math.abs(row.skewness ?? 0) > 1 ? "median" : "mean");
  return { column: name, summary, ...row, test: summary === "mean" ? row.anova : row.kruskalWallis };
}

export async function predictorsOf(setting: Setting, columns: AfterColumn[]): Promise<Predictors> {
  const { pool, classes, reference, misclassification, ownModel } = setting;
  const variables = columns.map(variableOf);
  const isOwn = columns.map(({ name, fromSecondFile }) => !fromSecondFile && ownModel?.has(name));
  const [corrected, plain] = await Promise.all([
    misclassification && !isOwn.every(Boolean)
      ? pool.call("fitMembership", [misclassification.classes, misclassification.errors, variables, reference - 1])
      : undefined,
    pool.call("fitMembership", [classes, null, variables, reference - 1]),
  ]);
  const oddsRatios = await Promise.all(
    otherClasses(classes.count, reference).flatMap((k, row) =>
      plain.terms.map(async (term, at): Promise<OddsRatio> => {
        const named = { class: k, ...nameTerm(term, columns) };
        const uncorrected = plain.oddsRatios[row][at];
        if (ownModel && isOwn[term.variable] && term.problem !== "constant")
          return {
            ...named,
            source: "model",
            ...(await ownModel.ratio(named, reference, term.spread, pool)),
            uncorrected,
          };
        if (corrected) return { ...named, source: "threeStep", ...corrected.oddsRatios[row][at], uncorrected };
        return { ...named, source: "assigned", ...uncorrected };
      }),
    ),
  );
  const plainRatios = oddsRatios.map((ratio) => ({ ...ratio, ...ratio.uncorrected }));
  const alike = (_: unknown, at: number) => oddsRatios[at].problem === plainRatios[at].problem;
  const unlike = (_: unknown, at: number) => !alike(_, at);
  const notices = [
    ...problemNotices({ en: "odds ratio", zh: "比值比" }, oddsRatios.filter(alike)),
    ...problemNotices({ en: "corrected odds ratio", zh: "校正后比值比" }, oddsRatios.filter(unlike)),
    ...problemNotices({ en: "uncorrected odds ratio", zh: "未校正比值比" }, plainRatios.filter(unlike)),
  ];
  return { ...counted(setting, plain.subjects), oddsRatios, ...warningsOf(notices) };
}

function withReferenceFirst(column: AfterColumn): AfterColumn {
  const { levels, reference, values } = column;
  if (!levels || reference === 0) return column;
  return {
    ...column,
    levels: [levels[reference], ...levels.filter((_, level) => level !== reference)],
    values: values.map((level) => (level === reference ? 0 : level + Number(level < reference))),
    reference: 0,
  };
}

const countedFromOne = (comparison: Comparison): Comparison => ({
  ...comparison,
  pairs: comparison.pairs.map((pair) => ({ ...pair, first: pair.first + 1, second: pair.second + 1 })),
});

export async function laterOutcome(setting: Setting, given: AfterColumn): Promise<LaterOutcome> {
  const { pool, classes, misclassification } = setting;
  const column = withReferenceFirst(given);
  const { name, levels } = column;
  const [corrected, plain] = await Promise.all([
    misclassification && pool.call("compareCorrected", [misclassification, variableOf(column)]),
    pool.call("compareAssigned", [classes, variableOf(column)]),
  ]);
  const notices: Notice[] = [];
  if (misclassification && !corrected)
    notices.push({
      code: "too-few-to-correct",
      en: `"${name}" is not corrected for misclassification, since too few subjects of some class have a value.`,
      zh: `某个类别中“${name}”有值的个体太少，未能校正分类误差。`,
    });
  if (!(corrected ?? plain).test)
    notices.push({
      code: "nothing-to-compare",
      en: `"${name}" cannot be tested: it does not vary within the classes, or only one class has values.`,
      zh: `无法对“${name}”进行检验：它在各类别内没有变异，或只有一个类别有值。`,
    });
  const truncated = listOf(corrected?.classes.flatMap((one, k) => (one.truncated ? k + 1 : [])) ?? []);
  if (truncated.en)
    notices.push({
      code: "proportion-at-bound",
      en: `A corrected proportion of "${name}" in class ${truncated.en} fell outside 0 to 100%, and is shown at the bound. Misclassification alone can explain the few cases seen there.`,
      zh: `类别 ${truncated.zh} 中“${name}”的校正比例超出 0～100%，已按边界值显示。该类别中的少数几例仅用分类误差即可解释。`,
    });
  return {
    column: name,
    ...(levels && { levels }),
    ...counted(setting, totalOf(plain.classes)),
    ...(corrected
      ? { source: "bch", ...countedFromOne(corrected), uncorrected: countedFromOne(plain) }
      : { source: "assigned", ...countedFromOne(plain) }),
    ...warningsOf(notices),
  };
}

async function coxModel(setting: Setting, { followUp }: FollowUp, columns: AfterColumn[]): Promise<CoxModel> {
  const { pool, classes, reference } = setting;
  const cox = await pool.call("fitCox", [classes, followUp, columns.map(variableOf), reference - 1]);
  const others = otherClasses(classes.count, reference);
  return {
    ...counted(setting, cox.subjects),
    events: cox.events,
    hazardRatios: [
      ...others.map((k, at) => ({ term: `class ${k}`, class: k, per: 1, ...cox.classRatios[at] })),
      ...cox.terms.map((term, at) => ({ ...nameTerm(term, columns), ...cox.termRatios[at] })),
    ],
    proportionality: { classes: cox.classesProportional, all: cox.allProportional },
  };
}

function cautions({ events, hazardRatios, proportionality }: CoxModel): Notice[] {
  const notices: Notice[] = [];
  const terms = hazardRatios.filter(({ problem }) => !problem).length;
  if (events < 5 * terms)
    notices.push({
      code: "few-events",
      en: `The Cox model has ${events} event(s) for ${terms} term(s). With fewer than five a term, its hazard ratios and intervals are unreliable.`,
      zh: `Cox 模型有 ${terms} 项，而事件只有 ${events} 例。每项不足 5 例事件时，风险比及其置信区间不可靠。`,
    });
  if (proportionality.classes && proportionality.classes.p < 0.05)
    notices.push({
      code: "not-proportional",
      en: "The classes' hazards do not seem proportional (p < 0.05). Read each hazard ratio as an average over the follow-up, and look at the curves.",
      zh: "各类别可能不满足比例风险假定（P < 0.05）。风险比应理解为随访期内的平均效应，请结合生存曲线判断。",
    });
  return notices;
}

export async function survivalOf(
  setting: Setting,
  { time, event }: SurvivalSpec,
  read: FollowUp,
  adjusting: AfterColumn[],
): Promise<Survival> {
  const [adjusted, crude, { classes, logRank }] = await Promise.all([
    adjusting.length > 0 ? coxModel(setting, read, adjusting) : undefined,
    coxModel(setting, read, []),
    setting.pool.call("kaplanMeier", [setting.classes, read.followUp]),
  ]);
  const eventless = listOf(classes.flatMap((one, k) => (one.n > 0 && one.events === 0 ? k + 1 : [])));
  const noEvents = {
    code: "class-without-events",
    en: `Nobody in class ${eventless.en} had the event.`,
    zh: `类别 ${eventless.zh} 中没有事件发生。`,
  };
  const newProblems = adjusted?.hazardRatios.filter(({ problem }, at) => problem !== crude.hazardRatios[at]?.problem);
  const notices = [
    ...read.notices,
    ...(eventless.en ? [noEvents] : []),
    ...problemNotices({ en: "hazard ratio", zh: "风险比" }, crude.hazardRatios),
    ...problemNotices({ en: "adjusted hazard ratio", zh: "调整后风险比" }, newProblems ?? []),
    ...cautions(adjusted ?? crude),
  ];
  return {
    time,
    event,
    eventValues: read.eventValues,
    ...counted(setting, totalOf(classes)),
    classes,
    logRank: { statistic: logRank?.statistic ?? null, df: logRank?.df ?? null, p: logRank?.p ?? null },
    crude,
    ...(adjusted && { adjusted }),
    hazardRatios: (adjusted ?? crude).hazardRatios,
    ...warningsOf(notices),
  };
}
