// How much of the data each part of the search sees. It depends on the data's size alone, never on the machine.
import type { MethodArgs } from "../core-types.ts";
import type { CoreModel } from "./recipe.ts";
import type { Description } from "./result.ts";

export type Stage = MethodArgs<"Clustering", "resume">[0];
export type Block = MethodArgs<"Clustering", "costs">[1];

export interface Workload {
  model: CoreModel;
  subjects: number;
  /** Rough work of comparing one series with one centre, in about nanoseconds. */
  pairWork: number;
}

export interface Plan {
  starts: number;
  /** The starts race on the first; the last is all the data. */
  stages: Stage[];
  /** Lloyd steps in the first round of the race. */
  firstSteps: number;
  finalists: number;
  /** Of a run that goes to its end. */
  effort: MethodArgs<"Clustering", "resume">[2];
  /** Starts within this share of the least inertia count as having reached it. */
  closeness: number;
}

// By default there are as many starts as `work` buys passes over the first stage, within the range of `starts`.
const searches = {
  kmeans: { work: 1.5e6, starts: [30, 300], sample: 2000, firstSteps: 30, moves: 1 },
  dtw: { work: 1e7, starts: [16, 200], sample: 256, firstSteps: 1, moves: 3 },
  kshape: { work: 5e6, starts: [48, 300], sample: 400, firstSteps: 3, moves: 2 },
};
const blockWork = 2e7;

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

export function workloadOf(model: CoreModel, subjects: number, { length, points }: Description): Workload {
  const usual = points / subjects;
  const band = Math.min(length, 2 * (model.window ?? length) + 1 + length - usual);
  const work = { kmeans: length / 3, dtw: (usual * band) / 4, kshape: (length * Math.log2(2 * length)) / 3 };
  return { model, subjects, pairWork: 5 + work[model.method] };
}

/** Long series are first warped at a coarse resolution. */
const firstShrink = ({ model, pairWork }: Workload) =>
  model.method === "dtw" && pairWork > 25_000 ? Math.ceil(Math.sqrt(pairWork / 5000)) : 1;

export const pairWorkAt = ({ pairWork }: Workload, { shrink }: Stage) => pairWork / shrink ** 2;

function stagesOf(workload: Workload, k: number, seed: number): Stage[] {
  const { model, subjects } = workload;
  const upTo = (size: number) => (1.5 * size < subjects ? size : subjects);
  let stage = {
    size: upTo(Math.max(1, Math.ceil(k / 6)) * searches[model.method].sample),
    shrink: firstShrink(workload),
    seed,
  };
  const stages = [stage];
  while (stage.size < subjects || stage.shrink > 1) {
    stage = { size: 24 * stage.size < subjects ? 8 * stage.size : subjects, shrink: Math.ceil(stage.shrink / 4), seed };
    stages.push(stage);
  }
  return stages;
}

/** Small data gets more starts, since they cost little. */
export function defaultStarts(workload: Workload): number {
  const { work, starts } = searches[workload.model.method];
  const [stage] = stagesOf(workload, 1, 0);
  return clamp(Math.round(work / (stage.size * pairWorkAt(workload, stage))), starts[0], starts[1]);
}

function toleranceOf({ method, balanced, window }: CoreModel): number {
  // Hartigan's moves finish k-means, but would upset equal sizes.
  if (method === "kmeans" && balanced) return 1e-9;
  // Freely warped centres go on fitting noise for a long time.
  return method === "dtw" && window === null ? 1e-3 : 1e-4;
}

export function planOf(workload: Workload, k: number, starts: number, seed: number): Plan {
  const { method } = workload.model;
  const { firstSteps, moves } = searches[method];
  return {
    starts: k === 1 ? Math.min(starts, method === "kmeans" ? 1 : 12) : starts,
    stages: stagesOf(workload, k, seed),
    // Classes of equal size take a few steps to show how good their start was.
    firstSteps: workload.model.balanced ? Math.max(4, firstSteps) : firstSteps,
    finalists: clamp(Math.round(starts / 12), 2, 8),
    effort: { steps: 500, moves, tolerance: toleranceOf(workload.model) },
    closeness: method === "kmeans" ? 1e-6 : 0.01,
  };
}

/** Cuts `count` items into jobs of a few milliseconds each, in multiples of `unit`, and at most 64 of them. */
export function blocksOf(count: number, itemWork: number, unit: number): Block[] {
  const size = unit * Math.ceil(Math.max(blockWork / itemWork, count / 64) / unit);
  return Array.from({ length: Math.ceil(count / size) }, (_, i) => ({
    from: i * size,
    to: Math.min(count, (i + 1) * size),
  }));
}
