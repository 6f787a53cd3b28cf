// A simulated epidemic of two waves. The second starts in the east, and is slower to rise the later it arrives.
import { randomGamma, randomLcg, randomNormal, randomPoisson } from "d3-random";
import boroughs from "../../../node_modules/vega-datasets/data/londonCentroids.json";
import { dateAt } from "../../../wasm/study/dates.ts";

const days = 180;
// By the longitude at which each zone begins.
const zones = [
  { from: -0.04, midpoint: 104, rate: 0.15, size: 11_000 },
  { from: -0.19, midpoint: 120, rate: 0.115, size: 8500 },
  { from: -1, midpoint: 136, rate: 0.09, size: 6500 },
];

export function londonCsv(): string {
  const source = randomLcg(7);
  const normal = randomNormal.source(source)();
  const noise = randomGamma.source(source)(80, 1 / 80);
  const poisson = randomPoisson.source(source);
  const rows = boroughs
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(({ name, cx }) => {
      const population = Math.exp(0.2 * normal()) * (name === "City of London" ? 0.05 : 1);
      const second = zones.find(({ from }) => cx > from) ?? zones[2];
      const waves = [{ midpoint: 52, rate: 0.095, size: 4500 }, second].map(({ midpoint, rate, size }) => ({
        midpoint: midpoint + 2.5 * normal(),
        rate: rate * Math.exp(0.05 * normal()),
        size: size * population * Math.exp(0.12 * normal()),
      }));
      const total = (day: number) =>
        waves.reduce((sum, { midpoint, rate, size }) => sum + size / (1 + Math.exp(rate * (midpoint - day))), 0);
      return Array.from(
        { length: days },
        (_, day) => `${name},${dateAt("2025-09-01", day)},${poisson((total(day) - total(day - 1)) * noise())()}`,
      );
    });
  return `borough,date,cases\n${rows.join("\n")}\n`;
}
