// Times and years that lie far from all the rest, as 2105 does from 2010 to 2015.
import { isYear } from "./label-times.ts";
import type { Variable } from "./variables.ts";

const [sampleSize, leastCells, rareShare] = [2000, 12, 0.02];
const goldenRatio = (Math.sqrt(5) - 1) / 2;

/** The range of all but the rarest values at either end, from a sample of the rows. */
export function coreOf(variables: Variable[]): [number, number] | undefined {
  const sample: number[] = [];
  for (const { column, values } of variables) {
    const rows = column.codes.length;
    // An even stride could meet the same wave every time.
    for (let at = 0; at < Math.min(rows, sampleSize / variables.length); at++) {
      const value =
        values[column.codes[rows * variables.length > sampleSize ? Math.floor(((at * goldenRatio) % 1) * rows) : at]];
      if (!Number.isNaN(value)) sample.push(value);
    }
  }
  const sorted = new Float64Array(sample).sort();
  const rare = Math.ceil(rareShare * sample.length);
  const [low, high] = [sorted[rare], sorted[sample.length - 1 - rare]];
  return sample.length >= leastCells && low < high ? [low, high] : undefined;
}

export const holdsYears = (core: [number, number]): boolean =>
  core.every((end) => Number.isInteger(end) && isYear(end));

/** The range that the values reach from their core, with no gap of 1.5 times its width, nor of `widest`. */
export function reachOf(variables: Variable[], [low, high]: [number, number], widest: number): [number, number] {
  const outer: number[] = [];
  for (const { values } of variables)
    for (let entry = 0; entry < values.length; entry++)
      if (values[entry] < low || values[entry] > high) outer.push(values[entry]);
  const sorted = Float64Array.from(outer).sort();
  const isNear = (gap: number) => gap < Math.min(1.5 * (high - low), widest);
  for (const value of sorted) if (value > high && isNear(value - high)) high = value;
  for (const value of sorted.reverse()) if (value < low && isNear(low - value)) low = value;
  return [low, high];
}

/** The one number within the range that swapping two neighbouring digits gives. */
export function unswapped(value: number, [low, high]: [number, number]): number | undefined {
  const text = String(value);
  const swaps = [...text.slice(1)].map((next, at) => Number(text.slice(0, at) + next + text[at] + text.slice(at + 2)));
  const fitting = new Set(swaps.filter((each) => each >= low && each <= high));
  return fitting.size === 1 && isYear(low) ? [...fitting][0] : undefined;
}
