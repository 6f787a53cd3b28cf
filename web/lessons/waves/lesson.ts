import type { Text } from "../../../wasm/text.ts";
import { formatNumber } from "../../numbers.ts";
import type { Lesson } from "../lesson.ts";
import { casesChart, sizeChart } from "./charts.ts";
import { dataset, run, seenRange, trueWaves, type WavesAnswer, type WavesValues } from "./run.ts";

const cases = (count: number) => formatNumber(count, "integer");

function finding({ waves: [, { size, sizeInterval, doubt }] }: WavesAnswer, { seen, gap }: WavesValues): Text {
  const truth = cases(trueWaves(gap)[1].size);
  const [lower, upper] = sizeInterval ? [sizeInterval.lower, sizeInterval.upper].map(cases) : [];
  const interval = sizeInterval ? { en: ` (${lower} to ${upper})`, zh: `（${lower}～${upper}）` } : { en: "", zh: "" };
  const flag = doubt
    ? { en: " Trajlab flags this size as not identified.", zh: "Trajlab 将这一规模标记为无法确定。" }
    : { en: "", zh: "" };
  return {
    en: `On day ${seen}, wave 2 is put at ${cases(size)} cases${interval.en}. The truth is ${truth}.${flag.en}`,
    zh: `第 ${seen} 天时，第 2 波的规模估计为 ${cases(size)} 例${interval.zh}，真实值为 ${truth}。${flag.zh}`,
  };
}

export const waves: Lesson<WavesValues, WavesAnswer> = {
  title: { en: "Pulling epidemic waves apart", zh: "分解疫情的各个波" },
  summary: {
    en: "Two waves in one curve, and what a half-seen wave cannot tell.",
    zh: "一条曲线中的两个波，以及只看到一半的波无法告诉我们什么。",
  },
  sketch: ["M2 36c10 0 10-18 17-18s7 18 17 18", "M20 36c13 0 13-31 21-31s8 31 21 31"],
  text: [
    {
      en: "Daily cases are the sum of waves that overlap. The model pulls them apart, and gives each a size, a speed and a peak day.",
      zh: "每日病例数是几个相互重叠的波之和。模型把它们分解开，给出每个波的规模、增长速度和峰值日。",
    },
    {
      en: "A small wave and a huge one start out alike, by growing exponentially. Only the turn reveals the size, so the dashed line is no forecast.",
      zh: "小波和大波在起步时都呈指数增长，看不出区别。只有出现转折后才能知道规模，所以虚线不能当作预测。",
    },
  ],
  question: {
    en: "Let the days pass. When does the size of wave 2 settle? Try new samples too.",
    zh: "让时间向前推进。第 2 波的规模何时稳定下来？也换几个样本试试。",
  },
  solution: {
    en: "Only after its peak. Before it, the estimate can be out several times over, and a few low days can pass for a peak, so that even the interval misses. Waves that lie close together stay harder to part.",
    zh: "要到峰值之后。在此之前，估计值可能相差数倍；偶然偏低的几天还会被误认为峰值，连置信区间也覆盖不到真值。相距很近的两个波始终更难分开。",
  },
  controls: {
    seen: { label: { en: "Days seen", zh: "已观察的天数" }, ...seenRange, initial: 75, pace: 700 },
    gap: { label: { en: "Days between the peaks", zh: "两峰相隔的天数" }, min: 25, max: 60, step: 5, initial: 45 },
  },
  dataset,
  run,
  charts: [
    { label: { en: "Daily cases and the fitted waves", zh: "每日病例数与拟合的波" }, weight: 3, draw: casesChart },
    { label: { en: "The size of wave 2, day by day", zh: "第 2 波规模的逐日估计" }, weight: 2, draw: sizeChart },
  ],
  finding,
};
