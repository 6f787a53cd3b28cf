// What a lesson is. Its folder holds run.ts (data and engine, no DOM), charts.ts and lesson.ts (words and controls).
import type { Text } from "../../wasm/text.ts";
import type { ChartOptions } from "../charts/options.ts";
import type { Controls, Seeded } from "./controls.ts";
import type { Dataset } from "./dataset.ts";

export interface RunOptions<Answer = never> {
  signal?: AbortSignal;
  /** Hands out an answer that is still growing. */
  onPartial?(answer: Answer): void;
}

/** `height` is what the screen has room for. */
export type Stage = ChartOptions & { height: number };

export interface StagedChart<Own, Answer> {
  label: Text;
  /** The label stands over the chart. */
  titled?: boolean;
  /** Its part of the width, where charts stand side by side. */
  weight: number;
  draw(answer: Answer, values: Seeded<Own>, stage: Stage): SVGSVGElement | Promise<SVGSVGElement>;
}

export interface Lesson<Own, Answer> {
  title: Text;
  /** One line, for the list. */
  summary: Text;
  sketch: string[];
  text: Text[];
  question: Text;
  solution: Text;
  controls: Controls<Own>;
  dataset(values: Seeded<Own>): Dataset;
  run(values: Seeded<Own>, options: RunOptions<Answer>): Promise<Answer>;
  charts: StagedChart<Own, Answer>[];
  /** What this very answer shows, in its own numbers. It must hold for every seed, so it never assumes the outcome. */
  finding(answer: Answer, values: Seeded<Own>): Text;
}
