import * as Plot from "@observablehq/plot";
import { range } from "d3-array";
import { grid } from "../../charts/frame.ts";
import { inks } from "../../charts/palette.ts";
import { perStep } from "../../charts/waves/lines.ts";
import { waveName, waveStyles } from "../../charts/waves/waves.ts";
import type { Stage } from "../lesson.ts";
import { caption, stagedChart } from "../panes.ts";
import { seenRange, trueWaves, type WavesAnswer, type WavesValues } from "./run.ts";

export function casesChart({ counts, series, waves }: WavesAnswer, { seen }: WavesValues, stage: Stage) {
  const { language } = stage;
  const ink = inks[stage.theme];
  const styles = waveStyles(2, stage);
  const whole = { ...series, counts, edges: range(counts.length + 1) };
  const { bars, times, each, fitted } = perStep({ series: whole, waves }, 2 * counts.length);
  const line = (values: number[], at: number, ahead: boolean) =>
    Plot.line(times, {
      x: times,
      y: values.map((value, place) => ((ahead ? times[place] >= seen : times[place] <= seen) ? value : null)),
      stroke: styles[at].colour,
      strokeWidth: ahead ? 2.5 : 4,
      strokeDasharray: ahead ? "6 6" : undefined,
      clip: true,
    });
  const plot = {
    marginLeft: 52,
    x: { label: { en: "Day", zh: "天数" }[language], domain: [0, seenRange.max] },
    y: { label: { en: "New cases", zh: "新增病例" }[language], domain: [0, 150] },
    marks: [
      grid(stage),
      Plot.rectY(bars.slice(0, seen), { x1: "from", x2: "to", y: "value", fill: ink.muted, fillOpacity: 0.4 }),
      Plot.dot(bars.slice(seen), { x: ({ to }) => to - 0.5, y: "value", r: 1.8, fill: ink.muted }),
      each.map((values, at) => [line(values, at, false), line(values, at, true)]),
      Plot.line(times, { x: times, y: (time, at) => (time <= seen ? fitted[at] : null), stroke: ink.text }),
      Plot.ruleX([seen], { stroke: ink.text, strokeWidth: 1.5 }),
      caption({ en: "Today", zh: "今天" }[language], stage, {
        x: [seen],
        frameAnchor: "top",
        textAnchor: "end",
        dx: -6,
      }),
    ],
  };
  const legend = [
    ...styles.map((style, at) => ({ ...style, label: waveName(at + 1)[language] })),
    { label: { en: "Sum", zh: "合计" }[language], colour: ink.text },
    {
      label: { en: "Still to come", zh: "尚未发生" }[language],
      colour: ink.muted,
      shape: "point" as const,
    },
  ];
  return stagedChart({ plot }, legend, stage);
}

export function sizeChart({ history }: WavesAnswer, { gap }: WavesValues, stage: Stage) {
  const { language } = stage;
  const ink = inks[stage.theme];
  const { colour } = waveStyles(2, stage)[1];
  const truth = trueWaves(gap)[1];
  const [least, most] = [30, 100_000];
  const estimates = history.map(({ seen, waves: [, { size, sizeInterval }] }) => ({
    seen,
    size,
    lower: sizeInterval?.lower ?? least,
    upper: sizeInterval?.upper ?? most,
  }));
  const ticks = [100, 1000, 10_000, 100_000];
  const plot = {
    marginLeft: 62,
    x: {
      label: { en: "Days seen", zh: "已观察的天数" }[language],
      domain: [seenRange.min, seenRange.max],
      inset: 10,
      ticks: range(60, 141, 20),
    },
    y: {
      label: { en: "Size of wave 2", zh: "第 2 波的规模" }[language],
      type: "log" as const,
      domain: [least, most],
      clamp: true,
      ticks,
      tickFormat: "~s",
    },
    marks: [
      grid(stage, { ticks }),
      Plot.ruleX([truth.midpoint], { stroke: ink.muted, strokeDasharray: "2 4" }),
      caption({ en: "True peak", zh: "真实峰值日" }[language], stage, {
        x: [truth.midpoint],
        frameAnchor: "bottom",
        textAnchor: "start",
        dx: 5,
        dy: -6,
      }),
      Plot.ruleY([truth.size], { stroke: ink.text, strokeDasharray: "6 4" }),
      caption({ en: "True size", zh: "真实规模" }[language], stage, { y: [truth.size], frameAnchor: "right", dy: -16 }),
      Plot.ruleX(estimates, { x: "seen", y1: "lower", y2: "upper", stroke: colour, strokeWidth: 2.5 }),
      Plot.dot(estimates, { x: "seen", y: "size", fill: colour, r: 4 }),
    ],
  };
  const label = { en: "Estimate, 95% interval", zh: "估计值及 95% 置信区间" }[language];
  return stagedChart({ plot }, [{ label, colour, symbol: "circle" }], stage);
}
