import type { Text } from "../../../wasm/text.ts";
import type { Lesson } from "../lesson.ts";
import { bellsChart, classesChart } from "./charts.ts";
import { dataset, run, type SkewAnswer, type SkewValues } from "./run.ts";

function finding({ single, fit }: SkewAnswer): Text {
  if (fit.k === 1)
    return { en: "There is one population, and BIC picks one class.", zh: "总体只有一个，BIC 也选择 1 个类别。" };
  const [gain, entropy] = [((single.bic as number) - (fit.bic as number)).toFixed(0), fit.entropy?.toFixed(2)];
  return {
    en: `There is one population, yet BIC picks ${fit.k} classes, ${gain} points better than one. Entropy is ${entropy}.`,
    zh: `总体只有一个，BIC 却选择 ${fit.k} 个类别，比 1 类低 ${gain}。熵为 ${entropy}。`,
  };
}

export const skew: Lesson<SkewValues, SkewAnswer> = {
  title: { en: "Classes from nothing", zh: "无中生有的类别" },
  summary: { en: "One skewed population yields several classes.", zh: "一个偏态总体也会被分出好几类。" },
  sketch: ["M3 36C12 36 12 5 19 5s7 31 17 31", "M22 36c8 0 8-13 14-13s6 13 14 13", "M40 36c6 0 6-6 10-6s5 6 11 6"],
  text: [
    {
      en: "Everyone here comes from one population. Its scores have a long upper tail, as symptoms and costs often do.",
      zh: "这里所有人都来自同一个总体，只是得分右侧有一条长尾，症状评分和医疗费用常常如此。",
    },
    {
      en: "A growth mixture assumes that each class is a normal bell. One bell cannot lean, so the model adds classes to build the tail, and the criteria approve (Bauer and Curran, 2003).",
      zh: "增长混合模型假定每个类别都呈正态分布。一条钟形曲线无法偏斜，模型便增加类别来拼出长尾，而各项指标还会表示认可（Bauer 和 Curran，2003）。",
    },
  ],
  question: {
    en: "Set a mild skewness of 0.5. Does a larger sample protect you?",
    zh: "把偏度设为轻微的 0.5。增大样本量能避免这个问题吗？",
  },
  solution: {
    en: "It makes things worse: more people give more power to see that one bell is wrong. Look at the outcome's distribution, transform it or pick a family that suits it, and check the classes against variables outside the model.",
    zh: "反而更糟：人越多，越容易发现单个正态分布不符合数据。应先查看结局的分布，做变换或选用合适的分布族，再用模型之外的变量来验证类别。",
  },
  controls: {
    skewness: { label: { en: "Skewness", zh: "偏度" }, min: 0, max: 2, step: 0.25, initial: 1.25 },
    subjects: {
      label: { en: "People", zh: "人数" },
      initial: 400,
      options: [100, 400, 1000].map((count) => [count, String(count)]),
    },
  },
  dataset,
  run,
  charts: [
    { label: { en: "The classes that BIC picks", zh: "BIC 选出的类别" }, weight: 1, draw: classesChart },
    {
      label: { en: "Mean scores and each class's bell", zh: "平均得分与各类别的正态曲线" },
      weight: 1,
      draw: bellsChart,
    },
  ],
  finding,
};
