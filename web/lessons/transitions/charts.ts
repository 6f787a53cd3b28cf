import { range } from "d3-array";
import { flowChart } from "../../charts/flow.ts";
import type { Stage } from "../lesson.ts";
import { waves } from "./run.ts";

const stateNames = { en: ["Well", "Mild", "Severe"], zh: ["无症状", "轻度", "重度"] };

export function statesChart(steps: number[][][], stage: Stage) {
  const { language } = stage;
  const groups = stateNames[language].map((name, at) => ({ name, colour: stage.classes[at].colour }));
  const columns = range(1, waves + 1).map((wave) => ({
    label: { en: `Wave ${wave}`, zh: `第 ${wave} 次` }[language],
    groups,
  }));
  const legend = groups.map(({ name, colour }) => ({ label: name, colour, shape: "box" as const }));
  return flowChart({ columns, steps, legend, height: stage.height }, stage);
}
