import type { Example } from "../features.ts";

export default [
  {
    id: "symptoms",
    order: 35,
    title: { en: "Anxiety and depression through school", zh: "中学生焦虑与抑郁的转变" },
    summary: {
      en: "1,000 pupils answer six questions in four grades. Who recovers, and who gets worse?",
      zh: "1000 名学生连续四个年级回答六个问题。谁好转了，谁加重了？",
    },
    credit: { en: "Simulated data: no real pupils.", zh: "模拟数据，并非真实学生。" },
    sketch: ["M4 35H60M4 33C34 33 30 22 60 22", "M4 20H60M4 18C34 18 30 7 60 7", "M4 5H60"],
    async load() {
      const { simulatedSymptoms, symptomsData } = await import("./symptoms.ts");
      const recipe = { data: symptomsData, model: { method: "lta" as const }, k: [1, 2, 3, 4] };
      return { name: "simulated-symptoms.csv", csv: simulatedSymptoms(), recipe };
    },
  },
] satisfies Example[];
