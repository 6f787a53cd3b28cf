import { maxIndex } from "d3-array";
import { type Text, wholePercent } from "../../../wasm/text.ts";
import { entropyFormat, formatNumber } from "../../numbers.ts";
import type { Lesson } from "../lesson.ts";
import { certaintyChart, personChart } from "./charts.ts";
import { dataset, noiseRange, type PosteriorAnswer, type PosteriorValues, run, waves } from "./run.ts";

const chance = (probability: number) => (probability >= 0.995 ? ">99%" : wholePercent(probability));

function finding({ posteriors, certainty, fit }: PosteriorAnswer, { visits }: PosteriorValues): Text {
  const entropy = formatNumber(fit.entropy, entropyFormat(2));
  if (visits === 0)
    return {
      en: `Before any visit, this person's probabilities are just the classes' shares. Entropy, from all ${waves} visits, is ${entropy}.`,
      zh: `尚无随访时，此人的概率就是各类别所占的比例。基于全部 ${waves} 次随访的熵为 ${entropy}。`,
    };
  const likeliest = maxIndex(posteriors[visits]);
  const [own, typical] = [posteriors[visits][likeliest], certainty[visits - 1]].map(chance);
  return {
    en: `After ${visits} visit${visits > 1 ? "s" : ""}, class ${likeliest + 1} is this person's likeliest, at ${own}; the average over everyone is ${typical}. Entropy, from all ${waves} visits, is ${entropy}.`,
    zh: `${visits} 次随访后，此人最可能属于类别 ${likeliest + 1}，概率为 ${own}；所有人的平均值为 ${typical}。基于全部 ${waves} 次随访的熵为 ${entropy}。`,
  };
}

export const posterior: Lesson<PosteriorValues, PosteriorAnswer> = {
  title: { en: "How sure is a person's class?", zh: "一个人的类别有多确定？" },
  summary: {
    en: "The posterior sharpens visit by visit; entropy falls as classes overlap.",
    zh: "后验概率随随访次数增多而变得明确；类别越重叠，熵越低。",
  },
  sketch: ["M8 36V24m12 12V26m12 10v-6m12 6v-2", "M8 20v-5m12 7V12m12 14V9m12 21V5m12 31V4", "M8 11V4m12 4V4"],
  text: [
    {
      en: "The model never knows a person's class. It gives a probability of each, the posterior, which starts at the classes' shares and is updated by every visit. This person truly belongs to the rising class, though an odd visit can mislead.",
      zh: "模型并不知道一个人属于哪一类，只能给出属于各类别的概率，即后验概率。它从各类别的比例出发，随每次随访而更新。图中这个人实际属于上升类别，但个别异常的测量可能造成误导。",
    },
    {
      en: "Entropy sums this up over everyone: 1 when all are certain, 0 when every class is as likely as any other.",
      zh: "熵概括了所有人的情况：全都确定时为 1，各类别的概率都相同时为 0。",
    },
  ],
  question: {
    en: "Raise the noise until entropy is below 0.8. Is the three-class model now wrong?",
    zh: "增大噪声，直到熵低于 0.8。此时 3 类模型就错了吗？",
  },
  solution: {
    en: "No: the data still come from these three classes. Entropy says how well people can be sorted, not how many classes exist. When it is low, later analyses must allow for the people who were sorted wrongly.",
    zh: "没有错：数据仍然来自这 3 个类别。熵反映的是个体能否被准确分类，而不是有几个类别。熵较低时，后续分析必须校正分类误差。",
  },
  controls: {
    visits: {
      label: { en: "Visits seen", zh: "已知的随访次数" },
      min: 0,
      max: waves,
      step: 1,
      initial: 3,
      browses: true,
      pace: 1000,
    },
    noise: { label: { en: "Noise (SD)", zh: "噪声（标准差）" }, ...noiseRange, initial: 12 },
  },
  dataset,
  run,
  charts: [
    { label: { en: "One person among the classes", zh: "某个人与各类别的曲线" }, weight: 3, draw: personChart },
    { label: { en: "The posterior and the entropy", zh: "后验概率与熵" }, weight: 2, draw: certaintyChart },
  ],
  finding,
};
