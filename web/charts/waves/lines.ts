// The points that a series' charts are drawn from.
import { cumsum, range, sum } from "d3-array";
import type { BinnedSeries, Wave } from "../../../wasm/waves/result.ts";

export interface FittedSeries {
  series: BinnedSeries;
  waves: Wave[];
}

// size · s(u₁) s(-u₀) (1 - e^(u₀ - u₁)), since a difference of two totals would lose a wave's tail.
const casesIn = ({ size, rate, midpoint }: Wave, from: number, to: number) =>
  (-size * Math.expm1(rate * (from - to))) /
  (1 + Math.exp(rate * (midpoint - to))) /
  (1 + Math.exp(rate * (from - midpoint)));

/** Cases per step: as counted, in bins merged to at most `most` with the ends of each, and as fitted. */
export function perStep({ series: { edges, counts, step }, waves }: FittedSeries, most: number) {
  const merged = Math.ceil(counts.length / most) || 1;
  const bars = range(0, counts.length, merged).flatMap((first) => {
    const end = Math.min(first + merged, counts.length);
    const seen = range(first, end).filter((bin) => counts[bin] !== null);
    const value = (step * sum(seen, (bin) => counts[bin])) / sum(seen, (bin) => edges[bin + 1] - edges[bin]);
    return seen.length > 0 ? [{ from: edges[first], to: edges[end], value }] : [];
  });
  const [from, to] = [edges[0], edges[counts.length]];
  const peaks = waves.map(({ midpoint }) => midpoint).filter((time) => time > from && time < to);
  const times = [...range(most + 1).map((at) => from + ((to - from) * at) / most), ...peaks].sort((a, b) => a - b);
  const each = waves.map((wave) => times.map((time) => casesIn(wave, time - step / 2, time + step / 2)));
  return { bars, times, each, fitted: times.map((_, at) => sum(each, (values) => values[at])) };
}

/** Running sums over the observed bins, which is what RMSE and the correlation compare. */
export function runningSums({ series: { edges, counts }, waves }: FittedSeries) {
  const inBins = (wave: Wave) =>
    counts.map((count, bin) => (count === null ? 0 : casesIn(wave, edges[bin], edges[bin + 1])));
  const each = waves.map((wave) => cumsum([0, ...inBins(wave)]));
  return { counted: cumsum([0, ...counts]), each, fitted: edges.map((_, at) => sum(each, (values) => values[at])) };
}
