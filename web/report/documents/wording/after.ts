// The methods text of what follows the classes.
import type { AfterResult, Characteristic, Survival, Test } from "../../../../wasm/after/result.ts";
import { distinct, type Text } from "../../../../wasm/text.ts";
import { allOf, namesOf, type Perhaps, quoted, sentences } from "./phrases.ts";

const testWords: Partial<Record<Test["name"], Text>> = {
  anova: { en: "analysis of variance", zh: "方差分析" },
  kruskalWallis: { en: "the Kruskal–Wallis test", zh: "Kruskal–Wallis 秩和检验" },
  chiSquare: { en: "the χ² test", zh: "卡方检验" },
  fisher: { en: "Fisher's exact test", zh: "Fisher 确切概率法" },
  fisherSimulated: { en: "Fisher's test with a Monte Carlo p-value", zh: "蒙特卡洛 Fisher 检验" },
  wald: { en: "the Wald test", zh: "Wald 检验" },
};

const summaryWords = {
  mean: { en: "means with standard deviations", zh: "均数（标准差）" },
  median: { en: "medians with quartiles", zh: "中位数（四分位数）" },
  count: { en: "counts with percentages", zh: "例数（百分比）" },
};

function comparedBy(tests: (Test | null)[]): Text {
  const named = allOf(distinct(tests.flatMap((test) => (test && testWords[test.name]) ?? [])));
  return named.en
    ? { en: `, and compared by ${named.en}`, zh: `，组间比较采用${named.zh.replace(/^(?=[A-Z])/, " ")}` }
    : named;
}

function describeWords(rows: Characteristic[]): Text {
  const summaries = allOf(distinct(rows.map(({ summary }) => summaryWords[summary])));
  const tests = comparedBy(rows.map(({ test }) => test));
  return {
    en: `Characteristics of the assigned classes were given as ${summaries.en}${tests.en}.`,
    zh: `各类别的特征以${summaries.zh}表示${tests.zh}。`,
  };
}

const oddsSources = {
  threeStep: {
    en: "a three-step multinomial logistic regression, which corrects for errors of classification",
    zh: "校正分类误差的三步法多项 logistic 回归",
  },
  model: { en: "the trajectory model itself", zh: "轨迹模型本身" },
  assigned: {
    en: "a multinomial logistic regression on the assigned classes",
    zh: "以所归类别为因变量的多项 logistic 回归",
  },
};

function predictorWords({ predictors, reference }: AfterResult): Perhaps[] {
  return Object.entries(oddsSources).map(([source, how]) => {
    const columns = predictors?.oddsRatios.flatMap((ratio) => (ratio.source === source && ratio.column) || []) ?? [];
    const names = namesOf([...new Set(columns)]);
    return (
      columns.length > 0 && {
        en: `Odds ratios of membership, against class ${reference}, for ${names.en} came from ${how.en}.`,
        zh: `以类别 ${reference} 为参照，${names.zh}与类别归属关联的比值比（OR）由${how.zh}估计。`,
      }
    );
  });
}

const outcomeSources = {
  bch: {
    en: "with BCH weights, which correct for errors of classification, and sandwich standard errors",
    zh: "采用 BCH 加权法校正分类误差（稳健标准误）后",
  },
  assigned: { en: "from the assigned classes", zh: "按所归类别" },
};

function outcomeWords({ outcomes = [] }: AfterResult): Perhaps[] {
  const each = Object.entries(outcomeSources).map(([source, how]) => {
    const own = outcomes.filter((outcome) => outcome.source === source);
    const [names, tests] = [namesOf(own.map(({ column }) => column)), comparedBy(own.map(({ test }) => test))];
    return (
      own.length > 0 && {
        en: `Class means or proportions of ${names.en} were estimated ${how.en}${tests.en}.`,
        zh: `${how.zh}估计各类别${names.zh}的均数或比例${tests.zh}。`,
      }
    );
  });
  const holm = { en: "Pairwise p-values were adjusted by Holm's method.", zh: "两两比较的 P 值采用 Holm 法校正。" };
  return [...each, outcomes.some(({ pairs }) => pairs.length > 1) && holm];
}

function survivalWords({ time, event, adjusted, crude }: Survival, { reference, recipe }: AfterResult): Text {
  const terms = adjusted && namesOf(recipe.survival?.adjust ?? []);
  return sentences(
    {
      en: `Time to ${quoted(event).en} (${quoted(time).en}) was compared between the assigned classes by Kaplan–Meier curves and the log-rank test. Hazard ratios against class ${reference} came from Cox regression with Efron's rule for ties${terms ? `, both crude and adjusted for ${terms.en}` : ""}.`,
      zh: `以${quoted(event).zh}为事件、${quoted(time).zh}为生存时间，按所归类别绘制 Kaplan–Meier 曲线并行 log-rank 检验。以类别 ${reference} 为参照，采用 Cox 回归（Efron 法处理同时发生的事件）估计风险比（HR）${terms ? `，分别报告未校正和校正${terms.zh}后的结果` : ""}。`,
    },
    (adjusted ?? crude).proportionality.all && {
      en: "Proportional hazards were checked by the Grambsch–Therneau test.",
      zh: "比例风险假定采用 Grambsch–Therneau 法检验。",
    },
  );
}

export function afterWords(after: AfterResult, k: number): Text[] {
  if (after.k === null) return [];
  return [
    sentences(
      after.k !== k && {
        en: `The analyses that follow used the fit with ${after.k} classes.`,
        zh: `以下分析基于 ${after.k} 类模型。`,
      },
      after.describe && describeWords(after.describe),
      ...predictorWords(after),
      ...outcomeWords(after),
      after.survival && survivalWords(after.survival, after),
      {
        en: "Each analysis used the subjects with complete values for it. Tests were two-sided, and intervals are at 95%.",
        zh: "各项分析均基于相关变量完整的个体。检验均为双侧，置信水平为 95%。",
      },
    ),
  ];
}
