// Simulated sensor readings after a meal: three kinds of response, each at the subject's own pace.
import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";

const bump = (minute: number, at: number, width: number) => Math.exp(-(((minute - at) / width) ** 2));
const responses = [
  (minute: number) => 5.1 + 3 * bump(minute, 55, 26),
  (minute: number) => 5.2 + 3.4 * bump(minute, 50, 22) + 3.1 * bump(minute, 140, 26),
  (minute: number) => 5.4 + 4.6 * bump(minute, 105, 48),
];
const kinds = [0, 0, 0, 0, 0, 1, 1, 1, 2, 2];

export function glucoseCsv(): string {
  const normal = randomNormal.source(randomLcg(0.4))();
  const rows = range(240).flatMap((subject) => {
    const response = responses[kinds[subject % kinds.length]];
    const [pace, delay, level] = [Math.exp(0.14 * normal()), 6 * normal(), 0.15 * normal()];
    return range(0, 241, 5).map((minute) => {
      const glucose = response(pace * (minute - delay)) + level + 0.15 * normal();
      return `S${String(subject + 1).padStart(3, "0")},${minute},${glucose.toFixed(1)}`;
    });
  });
  return ["subject,minutes,glucose", ...rows, ""].join("\n");
}
