import { range, sum } from "d3-array";
import { randomPoisson } from "d3-random";
import type { Wave } from "../../../wasm/waves/result.ts";
import type { Seeded } from "../controls.ts";
import { fitDataset, streamOf } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

export type WavesValues = { seen: number; gap: number };

export const seenRange = { min: 55, max: 140, step: 5 };

export const trueWaves = (gap: number) => [
  { size: 1500, rate: 0.16, midpoint: 35 },
  { size: 3000, rate: 0.11, midpoint: 35 + gap },
];

function countsOf({ gap, seed }: Seeded<Pick<WavesValues, "gap">>): number[] {
  const totalBy = (day: number) =>
    sum(trueWaves(gap), ({ size, rate, midpoint }) => size / (1 + Math.exp(rate * (midpoint - day))));
  const poisson = randomPoisson.source(streamOf(seed, 0).uniform);
  return range(seenRange.max).map((day) => poisson(totalBy(day + 1) - totalBy(day))());
}

const settings = { model: { method: "waves" as const, counts: "new" as const }, k: [2] };

export function dataset(values: Seeded<WavesValues>) {
  const columns = { day: range(1, values.seen + 1), cases: countsOf(values).slice(0, values.seen) };
  return { columns, recipe: { ...settings, data: { time: "day", outcome: "cases" }, seed: values.seed } };
}

/** Two waves, as they would have been fitted on each day so far. */
export async function run(values: Seeded<WavesValues>, { signal }: RunOptions = {}) {
  const counts = countsOf(values);
  const days = range(seenRange.min, values.seen + 1, seenRange.step);
  const columns = {
    seen: days.flatMap((seen) => range(seen).map(() => seen)),
    day: days.flatMap((seen) => range(1, seen + 1)),
    cases: days.flatMap((seen) => counts.slice(0, seen)),
  };
  const recipe = { ...settings, data: { id: "seen", time: "day", outcome: "cases" }, seed: values.seed };
  const { fits, series } = await fitDataset({ columns, recipe }, { signal });
  const history: { seen: number; waves: Wave[] }[] = fits[0].series.map(({ waves }, at) => ({ seen: days[at], waves }));
  return { counts, history, series: series[series.length - 1], waves: history[history.length - 1].waves };
}

export type WavesAnswer = Awaited<ReturnType<typeof run>>;
