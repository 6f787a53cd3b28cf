import type { Text } from "../../../wasm/text.ts";
import type { Lesson } from "../lesson.ts";
import { climbChart, stepChart } from "./charts.ts";
import { atOptimum, dataset, type EmAnswer, type EmValues, frameOf, rounds, run } from "./run.ts";

function stepName(step: number): Text {
  const [round, letter] = [Math.ceil(step / 2), step % 2 ? "E" : "M"];
  if (step === 0) return { en: "The start", zh: "初始值" };
  return { en: `Round ${round}, ${letter} step`, zh: `第 ${round} 轮 ${letter} 步` };
}

function finding({ trace, climbs, best, stuck }: EmAnswer, { step }: EmValues): Text {
  const { curves, sorting } = frameOf(step);
  if (step === 0)
    return {
      en: "Three curves are a guess, and nobody has a class yet. Go on to the first step.",
      zh: "三条曲线只是猜测，还没有人被分入类别。请进入第一步。",
    };
  if (step === 1)
    return {
      en: "E step: each person gets a probability of each class, and takes the colour of the likeliest.",
      zh: "E 步：算出每个人属于各类别的概率，并按概率最大的类别着色。",
    };
  if (step % 2 === 1) {
    const moved = trace[sorting].assignment.filter((now, i) => now !== trace[sorting - 1].assignment[i]).length;
    return {
      en: `E step: people are weighed against the new curves, and ${moved} of them change class.`,
      zh: `E 步：按新的曲线重新计算每个人的概率，有 ${moved} 人改变了类别。`,
    };
  }
  const { logLik } = trace[curves];
  const gain = logLik - trace[curves - 1].logLik;
  if (gain >= 1 && step < 2 * rounds)
    return {
      en: `M step: each curve moves to fit its people, and the log-likelihood rises by ${gain.toFixed(0)}.`,
      zh: `M 步：每条曲线向自己的成员靠拢，对数似然上升了 ${gain.toFixed(0)}。`,
    };
  const others = {
    en: `Of ${climbs.length} random starts, ${stuck} got stuck.`,
    zh: `${climbs.length} 组随机初始值中，有 ${stuck} 组陷入了局部最优。`,
  };
  const short = (best - logLik).toFixed(0);
  return atOptimum(logLik, best)
    ? { en: `EM has reached the best solution. ${others.en}`, zh: `EM 已到达最优解。${others.zh}` }
    : {
        en: `EM has stalled ${short} below the best log-likelihood. ${others.en}`,
        zh: `EM 停滞在比最优对数似然低 ${short} 的地方。${others.zh}`,
      };
}

export const em: Lesson<EmValues, EmAnswer> = {
  title: { en: "EM, step by step", zh: "逐步看 EM 算法" },
  summary: {
    en: "How classes are found, and why one start is not enough.",
    zh: "类别是怎样找到的，以及为什么一组初始值不够。",
  },
  sketch: ["M4 32h56", "M4 22 60 6", "M4 6l56 14"],
  text: [
    {
      en: "With the curves known, we could sort the people. With the people sorted, we could fit the curves. EM guesses, then does each in turn: the E step sorts, the M step fits.",
      zh: "知道曲线就能给人分类，知道分类就能拟合曲线。EM 算法先猜一次，再交替进行：E 步分类，M 步拟合。",
    },
    {
      en: "No round lowers the likelihood, but EM only climbs the hill that it starts on. That is why Trajlab tries many starts.",
      zh: "每一轮都不会使似然下降，但 EM 只能爬上起点所在的那座山。因此 Trajlab 会尝试许多组初始值。",
    },
  ],
  question: {
    en: "Run the bad start to its end. Could you tell from that run alone that it had failed?",
    zh: "把“差”的初始值运行到底。只看这一次运行，能发现它失败了吗？",
  },
  solution: {
    en: "Not from the log-likelihood, which levels off just the same. Two curves share the low class while one serves two classes, and no small move helps. Trust a best value that several starts reach.",
    zh: "从对数似然看不出来，它同样趋于平稳。两条曲线挤在低分类别里，另一条却要兼顾两个类别，小幅移动都无济于事。只有被多组初始值重复得到的最优值才可信。",
  },
  controls: {
    start: {
      label: { en: "Start", zh: "初始值" },
      initial: "good",
      options: [
        ["good", { en: "Good", zh: "好" }],
        ["bad", { en: "Bad", zh: "差" }],
      ],
    },
    step: {
      label: { en: "Step", zh: "步骤" },
      min: 0,
      max: 2 * rounds,
      step: 1,
      initial: 0,
      show: stepName,
      browses: true,
      pace: 1100,
    },
  },
  dataset,
  run,
  charts: [
    { label: { en: "The curves and people at this step", zh: "当前步骤的曲线与个体" }, weight: 3, draw: stepChart },
    { label: { en: "Log-likelihood by round", zh: "各轮的对数似然" }, weight: 2, draw: climbChart },
  ],
  finding,
};
