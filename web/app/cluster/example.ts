import type { Example } from "../features.ts";

export default [
  {
    id: "glucose",
    order: 40,
    title: { en: "Glucose after a meal", zh: "餐后血糖曲线" },
    summary: {
      en: "240 dense curves, grouped by their shape whatever their pace.",
      zh: "240 条密集测量的曲线，不论快慢，按形状分组。",
    },
    credit: { en: "Simulated data: no real people.", zh: "模拟数据，并非真实人群。" },
    sketch: [
      "M2 36C10 36 11 18 16 18S22 36 32 36H62",
      "M2 34C9 34 10 15 15 15S20 31 26 31S31 19 36 19S43 34 52 34H62",
      "M2 31C14 30 18 4 29 4S46 31 62 31",
    ],
    load: async () => ({
      name: "glucose-simulated.csv",
      csv: (await import("./glucose.ts")).glucoseCsv(),
      recipe: {
        data: { id: "subject", time: "minutes", outcome: "glucose" },
        model: { method: "dtw" },
        k: [1, 2, 3, 4, 5],
      },
    }),
  },
] satisfies Example[];
