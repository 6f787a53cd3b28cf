// Seeded daily case counts over regions, as long CSV with the columns id, time and y.
import { generator } from "./workloads.ts";

export const totalOf = (waves, time) =>
  waves.reduce((total, { size, rate, midpoint }) => total + size / (1 + Math.exp(-rate * (time - midpoint))), 0);

/** A count around `mean`: Poisson, on a log-normal factor of mean 1 whose logarithm has the SD `noise`. */
export function drawCount(random, mean, noise = 0) {
  const level = mean * Math.exp(noise * random.normal() - noise ** 2 / 2);
  return level < 200 ? random.poisson(level) : Math.round(level + Math.sqrt(level) * random.normal());
}

/** Three waves, the first and last cut off by the window, over a background, with a weekly cycle and overdispersion. */
export function epidemics(regions, days, seed = 1) {
  const random = generator(seed);
  const vary = (value, spread) => value * Math.exp(spread * random.normal());
  const rows = ["id,time,y"];
  for (let id = 1; id <= regions; id++) {
    const population = vary(1, 0.7);
    const waves = [
      [600, 22, 0.06],
      [3000, 24, 0.63],
      [5500, 28, 0.85],
    ].map(([size, steepness, place]) => ({
      size: vary(size * population, 0.5),
      rate: vary(steepness / days, 0.25),
      midpoint: (place + 0.035 * random.normal()) * days,
    }));
    for (let day = 1; day <= days; day++) {
      const mean = totalOf(waves, day) - totalOf(waves, day - 1) + (300 * population) / days;
      rows.push(`${id},${day},${drawCount(random, mean * (day % 7 < 2 ? 0.75 : 1.1), 0.2)}`);
    }
  }
  return `${rows.join("\n")}\n`;
}
