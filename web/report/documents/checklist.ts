// The GRoLTS checklist (van de Schoot et al., 2017) in our own words, with the answers that the run history holds.

import { sum } from "d3-array";
import type { DualResult } from "../../../wasm/dual/result.ts";
import { about } from "../../../wasm/dual/words.ts";
import { keysOf } from "../../../wasm/growth/options/option.ts";
import type { GrowthResult } from "../../../wasm/growth/result.ts";
import { isCluster, isDual, isGrowth, isLikelihood } from "../../../wasm/kinds.ts";
import type { Result } from "../../../wasm/methods.ts";
import { finishedFit } from "../../../wasm/result.ts";
import { distinct, inEach, type Text } from "../../../wasm/text.ts";
import { entropyFormat, formatNumber } from "../../numbers.ts";
import { searchOf } from "../dual/sides.ts";
import { differenceWords } from "../joint/dropout.ts";
import type { LikelihoodResult } from "../likelihood/result.ts";
import { allOf, count, counted, type Perhaps, quoted, sentences, software } from "../phrases.ts";
import type { Chosen, Showing } from "../presenter.ts";
import { sharedTimes } from "../schedule.ts";
import { isSelected } from "../scrutiny/verdict.ts";
import type { ReportTable } from "../table.ts";
import { cite } from "./references.ts";
import { mostListedTimes } from "./sample.ts";
import { clusterChoiceWords, clusterStartsWords, fillingWords } from "./wording/cluster.ts";
import { timeWords } from "./wording/data.ts";
import { allUsedWords, dropoutMethods, leavingWords, mechanismWords } from "./wording/dropout.ts";
import { pairChoiceWords } from "./wording/dual.ts";
import { adjustmentWords, eventMethods } from "./wording/event.ts";
import { covariateWords, curveWords, distributionWords, randomWords, varianceWords } from "./wording/growth.ts";
import { choiceWords, missingWords, startsWords } from "./wording/likelihood.ts";
import { type AnyFit, fitOf } from "./wording/results.ts";
import { checksWords, selectionWords } from "./wording/scrutiny.ts";

const items = {
  "1": { en: "How time was measured and coded", zh: "时间的度量与编码方式" },
  "2": { en: "Mean and spread of the actual times in each wave", zh: "各轮随访实际时间的均数与变异" },
  "3a": { en: "The assumed mechanism of missing data", zh: "假定的数据缺失机制" },
  "3b": { en: "Variables that go with dropout or missing values", zh: "与失访或缺失有关的变量" },
  "3c": { en: "What was done about missing values", zh: "缺失值的处理方法" },
  "4": { en: "How the observed values are distributed", zh: "观测值的分布" },
  "5": { en: "Software", zh: "所用软件" },
  "6a": { en: "Other assumptions tried on variation within a class", zh: "尝试过的其他类内变异设定" },
  "6b": { en: "Other assumptions tried on how variances differ between classes", zh: "尝试过的其他类间方差结构" },
  "7": { en: "Other shapes of curve tried", zh: "尝试过的其他轨迹形状" },
  "8": { en: "Covariates, in enough detail to repeat the analysis", zh: "协变量的设定（足以重复分析）" },
  "9": { en: "Numbers of random starts and of final runs", zh: "随机初始值与最终迭代的组数" },
  "10": { en: "Statistical grounds for choosing among models", zh: "模型比较与选择的统计学依据" },
  "11": { en: "How many models were fitted, one class included", zh: "拟合的模型总数（含单类别模型）" },
  "12": { en: "Class sizes in every model", zh: "每个模型中各类别的例数" },
  "13": { en: "Entropy, where subjects are classified", zh: "熵（需对个体分类时）" },
  "14a": { en: "A figure of the final model's mean curves", zh: "最终模型的平均轨迹图" },
  "14b": { en: "A figure of every model's mean curves", zh: "各候选模型的平均轨迹图" },
  "14c": { en: "A figure of each class's curve with its subjects' own lines", zh: "各类别平均轨迹与个体轨迹的叠加图" },
  "15": { en: "The final classes in numbers", zh: "最终类别的数值描述" },
  "16": { en: "Syntax that readers can obtain", zh: "可供读者获取的程序代码" },
} satisfies Record<string, Text>;

export type Tried = Showing & { id: number };

type Answers = Partial<Record<keyof typeof items, Perhaps>>;

/** The labels of the report's tables and figures that have these ids, or that are on these topics. */
export type Locate = (kind: "table" | "figure", ...idsOrTopics: string[]) => Text[];

const yours = ({ en, zh }: Text): Text => ({ en: `[For you to add: ${en}]`, zh: `【请补充：${zh}】` });

function see(labels: Text[]): Text | false {
  const listed = allOf(labels);
  return labels.length > 0 && { en: `See ${listed.en}.`, zh: `见${listed.zh}。` };
}

const searchedWords = {
  en: "The search compared this with its neighbouring alternatives by BIC, as far as the visits allowed.",
  zh: "模型搜索已在随访次数允许的范围内按 BIC 将其与相邻的备选设定作了比较。",
};

/** Item 3, as far as the data and the model answer it. */
function missingAnswers(result: GrowthResult, k: number, locate: Locate): Answers {
  const [mechanism, fit, leaving] = [mechanismWords(result, k), finishedFit(result, k), leavingWords(result)];
  const byClass = locate("table", "event-risks", "event-hazard-ratios", "dropout-classes");
  const found = [...locate("table", "leaving"), ...byClass];
  const others = yours({ en: "any other variables that go with it.", zh: "与之有关的其他变量。" });
  const modelled = result.event ? eventMethods(result, k) : dropoutMethods(result);
  return {
    ...(mechanism && {
      "3a": mechanism,
      "3c": sentences(allUsedWords, modelled, fit && differenceWords(result, fit)),
    }),
    ...(found.length > 0 && { "3b": sentences(leaving, see(found), others) }),
  };
}

function growthAnswers(result: GrowthResult, k: number, history: Showing[], locate: Locate): Answers {
  const others = history.flatMap((tried) => (tried.result !== result && isGrowth(tried.result) ? tried.result : []));
  function alternatives(words: (each: GrowthResult) => Text, key = words): Perhaps {
    const own = words(result);
    const differing = others.filter((other) => key(other).en !== key(result).en);
    const searched = isSelected(result) && sentences(searchedWords, see(locate("table", "other-models")));
    const tried = sentences(...distinct(differing.map(key)));
    if (tried.en === "")
      return (
        own.en !== "" &&
        sentences(
          own,
          searched || yours({ en: "no alternative is on record; say why.", zh: "未记录到其他设定，请说明理由。" }),
        )
      );
    return sentences(
      own,
      searched,
      { en: "In other models:", zh: "其他模型中：" },
      tried,
      see(locate("table", "models-tried")),
    );
  }
  const covariates = sentences(covariateWords(result), adjustmentWords(result, k));
  return {
    ...missingAnswers(result, k, locate),
    "4": sentences(distributionWords(result), see(locate("table", "observed"))),
    "6a": alternatives(randomWords),
    "6b": result.recipe.model.method !== "lgm" && alternatives(varianceWords),
    "7": ["auto", "all"].includes(String(result.recipe.model.degree))
      ? curveWords(result, k)
      : alternatives(
          (each) => curveWords(each, k),
          (each) => curveWords(each, 0),
        ),
    "8": covariates.en === "" ? { en: "The model had no covariates.", zh: "模型不含协变量。" } : covariates,
    "10": sentences(selectionWords(result), choiceWords(result, k), checksWords(result, k)),
  };
}

const likelihoodAnswers = (result: LikelihoodResult, k: number): Answers => ({
  "3a": sentences(
    { en: "Missing at random.", zh: "随机缺失。" },
    yours({ en: "why that is plausible in your study.", zh: "该假定在本研究中合理的依据。" }),
  ),
  "3c": missingWords,
  "9": startsWords(result, k),
  "10": choiceWords(result, k),
});

const underName = (name: string, answer: Text) => (answer.en.startsWith(name) ? answer : about(name, answer));

/** Each outcome's own answers, said once where they agree. */
function dualAnswers(result: DualResult, locate: Locate): Answers {
  const each = result.fits[0].outcomes.map(({ k, entropy }, at): Answers => {
    const own = searchOf(result, at);
    return {
      ...likelihoodAnswers(own, k),
      ...growthAnswers(own, k, [], locate),
      "12": sizeWords({ id: 0, result: own, choices: {} }, false),
      "13": entropyWords(entropy),
    };
  });
  const merged = keysOf(each[0] as Required<Answers>).map((item) => {
    const given = each.flatMap(({ [item]: answer }, at) =>
      answer ? underName(quoted(result.coding.outcomes[at].name).en, answer) : [],
    );
    return [
      item,
      JSON.stringify(each[0][item]) === JSON.stringify(each[1][item]) ? each[0][item] : sentences(...given),
    ];
  });
  return {
    ...Object.fromEntries(merged),
    "9": startsWords(result, result.fits[0].k),
    "10": pairChoiceWords(result),
    "14b": see(locate("figure", "every-k-1", "every-k-2")),
    "14c": see(locate("figure", "members-1", "members-2")),
  };
}

function entropyWords(entropy?: number): Perhaps {
  const shown = formatNumber(entropy, entropyFormat(3));
  return entropy !== undefined && { en: `The entropy was ${shown}.`, zh: `熵为 ${shown}。` };
}

function timingWords({ study }: Chosen): Perhaps {
  if (study && !sharedTimes(study.panel, mostListedTimes))
    return { en: "The time recorded for each visit was used as it is.", zh: "直接使用每次随访所记录的时间。" };
  return sentences(
    { en: "Every subject's visits were placed on one schedule.", zh: "所有个体的随访均取统一的时间点。" },
    yours({ en: "how far the actual dates strayed from it.", zh: "实际随访时间与之相差多少。" }),
  );
}

function countWords(history: Showing[]): Text {
  const results = history.flatMap(({ result }): Result[] => (isDual(result) ? [result, ...result.outcomes] : [result]));
  const fits = results.flatMap((result) => result.fits as AnyFit[]);
  const total = sum(
    results,
    (result) => (isDual(result) ? result.grid : ("ranking" in result && result.ranking) || result.fits).length,
  );
  const searches = history.flatMap(({ result }) => (isSelected(result) ? result.selection : []));
  const [models, made] = [sum(searches, ({ models }) => models), sum(searches, ({ fits }) => fits)];
  return sentences(
    {
      en: `The record for this outcome holds ${counted(total, "fit")} of ${counted(history.length, "specification")}.`,
      zh: `就该结局共记录到 ${history.length} 种模型设定下的 ${count(total)} 次拟合。`,
    },
    searches.length > 0 && {
      en: `The search for a model made a further ${counted(made, "fit")} of ${counted(models, "specification")}.`,
      zh: `此外，模型搜索还对 ${count(models)} 种设定作了 ${count(made)} 次拟合。`,
    },
    fits.some(({ k }) => k === 1)
      ? { en: "A one-class model is among them.", zh: "其中包括单类别模型。" }
      : yours({ en: "a one-class model, which was not fitted.", zh: "尚未拟合单类别模型。" }),
  );
}

function sizeWords({ id, result }: Tried, numbered: boolean): Perhaps {
  const sizes = (result.fits as AnyFit[]).flatMap(({ k, classes = [] }) =>
    classes.length > 0 ? `k = ${k}: ${classes.map(({ size }) => size).join(" / ")}` : [],
  );
  const lead = numbered ? { en: `Model ${id}, `, zh: `模型 ${id}，` } : { en: "", zh: "" };
  return sizes.length > 0 && { en: `${lead.en}${sizes.join("; ")}.`, zh: `${lead.zh}${sizes.join("；")}。` };
}

/** `all` holds the reported model too. */
export function checklistTable(chosen: Chosen, all: Tried[], locate: Locate): ReportTable {
  const { result, k } = chosen;
  const outcomesOf = ({ result }: Showing) => JSON.stringify(result.coding.outcomes.map(({ name }) => name));
  const history = all.filter((tried) => outcomesOf(tried) === outcomesOf(chosen));
  const main = locate("figure", "classes").slice(0, 1);
  const answers: Answers = {
    "1": timeWords(chosen),
    "2": timingWords(chosen),
    "3a": yours({ en: "why values are missing.", zh: "数据缺失的原因。" }),
    "3b": yours({ en: "compare subjects with and without missing visits.", zh: "比较有、无缺失随访的个体。" }),
    "4": see(locate("table", "observed")) || yours({ en: "the frequency of each answer.", zh: "各取值的频数。" }),
    "5": inEach(() => software),
    "11": countWords(history),
    "12": sentences(...history.map((tried) => sizeWords(tried, history.length > 1))),
    "13": entropyWords(fitOf(chosen)?.entropy),
    "14a": see(main),
    "14b": see(result.fits.length > 1 ? locate("figure", "every-k") : main),
    "14c": see(locate("figure", "members")),
    "15": see(locate("table", "classes", "estimates")),
    "16": {
      en: "The recipe follows this checklist.",
      zh: "分析方案见本清单之后。",
    },
    ...(isLikelihood(result) && likelihoodAnswers(result as LikelihoodResult, k)),
    ...(isGrowth(result) && growthAnswers(result, k, history, locate)),
    ...(isDual(result) && dualAnswers(result, locate)),
    ...(isCluster(result) && {
      "3c": fillingWords(result),
      "9": clusterStartsWords(result, k),
      "10": clusterChoiceWords(result, k),
    }),
  };
  const names = (Object.keys(items) as (keyof typeof items)[]).sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  return {
    id: "grolts",
    title: { en: "GRoLTS checklist", zh: "GRoLTS 报告清单" },
    columns: [
      { label: { en: "Item", zh: "条目" } },
      { label: { en: "What to report", zh: "应报告的内容" } },
      { label: { en: "In this analysis", zh: "本次分析" } },
    ],
    rows: names.map((name) => ({
      cells: [name, items[name], answers[name] || { en: "Does not apply.", zh: "不适用。" }],
    })),
    notes: [
      {
        en: `The items are paraphrased from van de Schoot and colleagues${cite("vanDeSchoot2017")}.`,
        zh: `条目据 van de Schoot 等${cite("vanDeSchoot2017")}改写。`,
      },
      {
        code: "checklist-history",
        en: "Fill in the items in square brackets, and add any model that you fitted elsewhere or removed from the history.",
        zh: "请补全方括号中的条目；在别处拟合或已从记录中删除的模型，也请自行补充。",
      },
    ],
  };
}
