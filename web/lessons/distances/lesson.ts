import { type Text, wholePercent } from "../../../wasm/text.ts";
import type { Lesson } from "../lesson.ts";
import { distanceChart, distanceNames } from "./charts.ts";
import { type DistancesAnswer, type DistancesValues, dataset, distances, run } from "./run.ts";

function finding({ outcomes }: DistancesAnswer): Text {
  const [euclidean, dtw, kshape] = distances.map((distance) => wholePercent(outcomes[distance].matched ?? 0));
  return {
    en: `Curves grouped with their own shape (a colour each): Euclidean ${euclidean}, DTW ${dtw}, k-Shape ${kshape}.`,
    zh: `被正确归入自己形状（每种形状一种颜色）的曲线：欧氏距离 ${euclidean}，DTW ${dtw}，k-Shape ${kshape}。`,
  };
}

export const distancesLesson: Lesson<DistancesValues, DistancesAnswer> = {
  title: { en: "When are two curves alike?", zh: "两条曲线怎样才算相似？" },
  summary: {
    en: "Euclidean distance, DTW and k-Shape on shifted and stretched curves.",
    zh: "用欧氏距离、DTW 和 k-Shape 比较平移和拉伸后的曲线。",
  },
  sketch: ["M3 16h7c5 0 5-12 9-12s4 12 9 12h33", "M3 37h24c7 0 7-12 13-12s6 12 13 12h8", "M12 19l14 14M22 12l14 11"],
  text: [
    {
      en: "These curves have one, two or three peaks. Some come early, and some run slowly.",
      zh: "这些曲线分别有一个、两个或三个峰；有的出现得早，有的进展得慢。",
    },
    {
      en: "Euclidean distance compares equal times. k-Shape first slides a whole curve along. Dynamic time warping (DTW) may also speed up and slow down: the grey lines are its warping path.",
      zh: "欧氏距离只比较相同时间点；k-Shape 先把整条曲线平移对齐；动态时间规整（DTW）还允许局部变快或变慢，灰线就是它的规整路径。",
    },
  ],
  question: {
    en: "Now stretch the curves. Which distance copes? Is it always the best choice?",
    zh: "再把曲线拉伸。哪种距离还能应付？它总是最好的选择吗？",
  },
  solution: {
    en: "DTW copes, since no single slide undoes a stretch. But it does so by ignoring timing. If early against late onset is your question, use Euclidean distance, or give DTW a narrow window.",
    zh: "DTW 还能应付，因为一次平移抵消不了拉伸。但它的代价是忽略了时间早晚。如果您关心的正是早发与晚发的区别，应使用欧氏距离，或给 DTW 设置较窄的窗口。",
  },
  controls: {
    shift: { label: { en: "Shift", zh: "平移" }, min: 0, max: 12, step: 2, initial: 8, show: (steps) => `±${steps}` },
    stretch: {
      label: { en: "Stretch", zh: "拉伸" },
      min: 1,
      max: 3,
      step: 0.25,
      initial: 1,
      show: (ratio) => `${ratio}×`,
    },
  },
  dataset,
  run,
  charts: distances.map((distance) => ({
    label: distanceNames[distance],
    weight: 1,
    draw: (answer, _, stage) => distanceChart(distance, answer, stage),
  })),
  finding,
};
