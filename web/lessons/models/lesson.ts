import { classesIn, type Text } from "../../../wasm/text.ts";
import type { Lesson } from "../lesson.ts";
import { bicChart, modelChart } from "./charts.ts";
import { dataset, type ModelsAnswer, type ModelsValues, run } from "./run.ts";

function finding({ chosen }: ModelsAnswer, { model, gap }: ModelsValues): Text {
  const { k, bic } = chosen[model];
  const value = bic?.toFixed(0);
  const truth = gap === 0 ? 1 : 2;
  const said = {
    lgm: {
      en: `LGM draws one curve, and people spread around it. BIC is ${value}.`,
      zh: `LGM 只有一条曲线，个体散布在其周围。BIC 为 ${value}。`,
    },
    lcgm: {
      en: `LCGM's best BIC, ${value}, takes ${k} classes, of at most 5 tried.`,
      zh: `LCGM 最多尝试 5 类，BIC 最小（${value}）的是 ${k} 类。`,
    },
    gmm: {
      en: `GMM's best BIC, ${value}, takes ${k === 1 ? "1 class, which is the LGM" : `${k} classes`}.`,
      zh: `GMM 中 BIC 最小（${value}）的是 ${k} 类${k === 1 ? "，也就是 LGM" : ""}。`,
    },
  }[model];
  return {
    en: `${said.en} The data were made with ${classesIn(truth).en}.`,
    zh: `${said.zh}数据实际由 ${truth} 个类别生成。`,
  };
}

export const models: Lesson<ModelsValues, ModelsAnswer> = {
  title: { en: "One curve, bands or classes", zh: "一条曲线、分层，还是类别" },
  summary: {
    en: "LGM, LCGM and GMM on the same people, one assumption at a time.",
    zh: "对同一批人拟合 LGM、LCGM 和 GMM，每次只改一个假设。",
  },
  sketch: ["M4 35 60 27", "M4 24 60 16", "M4 13 60 5"],
  text: [
    {
      en: "Why do people differ? The latent growth model (LGM) says by degree: each has their own line, around one curve.",
      zh: "人与人为何不同？潜增长曲线模型（LGM）认为只是程度不同：每人一条直线，围绕同一条曲线。",
    },
    {
      en: "The latent class growth model (LCGM, or GBTM) says by kind: a class shares one curve, and the rest is noise.",
      zh: "潜类别增长模型（LCGM，即组基轨迹模型 GBTM）认为是类型不同：同类的人共用一条曲线，其余都是误差。",
    },
    { en: "The growth mixture model (GMM) allows both.", zh: "增长混合模型（GMM）则同时允许这两种差异。" },
  ],
  question: {
    en: "Close the gap to 0, so that there is only one population. What does LCGM find?",
    zh: "把差距调到 0，此时只有一个总体。LCGM 会发现什么？",
  },
  solution: {
    en: "Nearly parallel bands, and each new band improves BIC. A class is its only way to say that a person is high or low, so it slices the continuum. The bands are a fair summary, but not kinds of people.",
    zh: "几条近乎平行的条带，而且每多一条 BIC 都会改善。它只能用类别来表达个体的高低，于是把连续分布切成了几层。这些条带可以用来概括数据，但不代表不同类型的人。",
  },
  controls: {
    model: {
      label: { en: "Model", zh: "模型" },
      initial: "lgm",
      options: [
        ["lgm", "LGM"],
        ["lcgm", "LCGM / GBTM"],
        ["gmm", "GMM"],
      ],
      browses: true,
    },
    gap: {
      label: { en: "Gap between the true classes", zh: "真实类别间的差距" },
      min: 0,
      max: 40,
      step: 5,
      initial: 30,
    },
  },
  dataset,
  run,
  charts: [
    { label: { en: "The model's classes", zh: "模型得到的类别" }, weight: 2, draw: modelChart },
    { label: { en: "BIC by number of classes", zh: "不同类别数的 BIC" }, weight: 1.1, draw: bicChart },
  ],
  finding,
};
