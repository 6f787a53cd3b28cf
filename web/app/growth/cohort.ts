// A simulated cohort: four courses of systolic blood pressure over eight years, and what happens in the ten after.
import { cumsum, range } from "d3-array";
import { randomExponential, randomLcg, randomNormal } from "d3-random";
import { type OutputCell, toCsv } from "../../table/write.ts";

// `odds` are the log odds of the course, and their change per ten years of age and for a current smoker.
const courses = [
  { sbp: (t: number) => 119 + 0.5 * t, odds: [0, 0, 0], hazard: 1, relapse: 0.1, cost: 2400 },
  { sbp: (t: number) => 125 + 1.2 * t + 0.42 * t * t, odds: [-0.95, 0.3, 0.9], hazard: 2.2, relapse: 0.3, cost: 3900 },
  { sbp: (t: number) => 161 - 8 * t + 0.5 * t * t, odds: [-0.9, 0.2, 0.2], hazard: 1.3, relapse: 0.17, cost: 3300 },
  { sbp: (t: number) => 157 + 2.4 * t - 0.1 * t * t, odds: [-1.6, 0.7, 0.8], hazard: 3.4, relapse: 0.42, cost: 5200 },
];

const header = ["patient", "year", "sbp", "age", "sex", "smoking", "bmi", "crp", "cost", "relapse", "years", "died"];
const rounded = (value: number, decimals = 0) => Number(value.toFixed(decimals));

export function simulatedCohort(patients = 900): string {
  const uniform = randomLcg(0.31);
  const normal = randomNormal.source(uniform)();
  const exponential = randomExponential.source(uniform)(1);

  function pick(weights: number[]): number {
    const sums = cumsum(weights);
    const draw = uniform() * sums[sums.length - 1];
    return sums.findIndex((sum) => draw < sum);
  }

  function rowsOf(patient: number): OutputCell[][] {
    const age = rounded(58 + 8 * normal());
    const smoking = ["never", "former", "current"][pick([0.5, 0.28, 0.22])];
    const decades = (age - 58) / 10;
    const course =
      courses[
        pick(courses.map(({ odds }) => Math.exp(odds[0] + odds[1] * decades + odds[2] * Number(smoking === "current"))))
      ];
    const death = exponential() / (0.018 * course.hazard * Math.exp(0.5 * decades));
    const followed = 6 + 4 * uniform();
    const traits = [
      age,
      uniform() < 0.52 ? "female" : "male",
      smoking,
      uniform() < 0.03 ? null : rounded(25 + course.hazard / 2 + 3.5 * normal(), 1),
      rounded(Math.exp(0.4 + 0.15 * course.hazard + 0.8 * normal()), 2),
      rounded(course.cost * Math.exp(0.4 * normal())),
      Number(uniform() < course.relapse),
      Math.max(0.1, rounded(Math.min(death, followed), 1)),
      Number(death < followed),
    ];
    const [level, slope] = [6.5 * normal(), 0.7 * normal()];
    const last = uniform() < 0.75 ? 8 : 2 + Math.floor(6 * uniform());
    return range(last + 1)
      .filter((year) => year === 0 || uniform() > 0.08)
      .map((year) => [
        `P${String(patient).padStart(4, "0")}`,
        year,
        rounded(course.sbp(year) + level + slope * year + 5.5 * normal()),
        ...traits,
      ]);
  }

  return toCsv([header, ...range(1, patients + 1).flatMap(rowsOf)]);
}
