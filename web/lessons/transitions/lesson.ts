import { type Text, wholePercent } from "../../../wasm/text.ts";
import { inPercent } from "../controls.ts";
import type { Lesson } from "../lesson.ts";
import { statesChart } from "./charts.ts";
import { dataset, movingShare, run, type TransitionsAnswer, type TransitionsValues } from "./run.ts";

function finding(answer: TransitionsAnswer): Text {
  const [counted, latent, truth] = [answer.counted, answer.latent, answer.truth].map(movingShare).map(wholePercent);
  return {
    en: `By the symptom count, ${counted} of people change state from one wave to the next. LTA says ${latent}. In this sample, ${truth} really did.`,
    zh: `按症状个数划分，相邻两次随访间有 ${counted} 的人改变了状态；LTA 的估计为 ${latent}；本样本中实际为 ${truth}。`,
  };
}

export const transitions: Lesson<TransitionsValues, TransitionsAnswer> = {
  title: { en: "Moving between states", zh: "在状态之间转变" },
  summary: {
    en: "Latent transitions as flows, with real change told from noise.",
    zh: "用流向图看潜在转变，把真实变化与测量误差区分开。",
  },
  sketch: ["M4 33h56M4 33c28 0 28-13 56-13", "M4 20c28 0 28-13 56-13", "M4 7h56"],
  text: [
    {
      en: "People are well, mild or severe, and report six symptoms at each wave. Ribbons show who goes where.",
      zh: "每个人处于无症状、轻度或重度状态，每次随访报告 6 项症状。条带表示人群的流向。",
    },
    {
      en: "Grade them by counting symptoms (0–1, 2–4, 5–6), and a few wrong answers look like a move. Latent transition analysis (LTA) estimates how often answers are wrong, and how often the hidden state changes.",
      zh: "如果按症状个数分级（0～1、2～4、5～6），几个答错的条目就像是一次状态转变。潜在转变分析（LTA）会同时估计答错的概率和潜在状态改变的概率。",
    },
  ],
  question: {
    en: "Set real change to 0. What would a study that counts symptoms report?",
    zh: "把真实变化设为 0。按症状个数分级的研究会得出什么结论？",
  },
  solution: {
    en: "Plenty of relapse and recovery, though nobody moved. LTA's ribbons run nearly straight. It can tell the two apart because real change moves several symptoms together and lasts, while errors are independent.",
    zh: "会报告大量的复发和好转，而实际上没有人改变。LTA 的条带则几乎是平直的。它能区分两者，是因为真实变化会让多项症状一起改变并持续下去，而误差是相互独立的。",
  },
  controls: {
    change: { label: { en: "Real change", zh: "真实变化" }, min: 0, max: 50, step: 5, initial: 10, show: inPercent },
    error: { label: { en: "Wrong answers", zh: "答错的比例" }, min: 0, max: 25, step: 5, initial: 15, show: inPercent },
  },
  dataset,
  run,
  charts: [
    {
      label: { en: "By counting symptoms", zh: "按症状个数划分" },
      titled: true,
      weight: 1,
      draw: ({ counted }, _, stage) => statesChart(counted, stage),
    },
    {
      label: { en: "By latent transition analysis", zh: "按潜在转变分析" },
      titled: true,
      weight: 1,
      draw: ({ latent }, _, stage) => statesChart(latent, stage),
    },
  ],
  finding,
};
