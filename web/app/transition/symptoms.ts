// Simulated pupils, asked about six symptoms in each of four grades. They move between well, anxious and depressed.
import { bisect, cumsum, range } from "d3-array";
import { randomLcg } from "d3-random";
import { type OutputCell, toCsv } from "../../table/write.ts";

const items = ["worry", "tension", "poor_sleep", "fatigue", "sadness", "no_interest"];
const grades = [7, 8, 9, 10];

// The probability of each symptom in each state.
const profiles = [
  [0.12, 0.08, 0.15, 0.14, 0.06, 0.04],
  [0.88, 0.82, 0.7, 0.3, 0.14, 0.08],
  [0.84, 0.76, 0.82, 0.9, 0.92, 0.85],
];
const firstShares = { girl: [0.58, 0.29, 0.13], boy: [0.74, 0.17, 0.09] };
const usualStep = [
  [0.85, 0.11, 0.04],
  [0.26, 0.6, 0.14],
  [0.12, 0.18, 0.7],
];
// Grade 9 brings exams.
const examStep = [
  [0.6, 0.32, 0.08],
  [0.08, 0.6, 0.32],
  [0.05, 0.1, 0.85],
];

export function simulatedSymptoms(pupils = 1000, seed = 0.42): string {
  const uniform = randomLcg(seed);
  const pick = (probabilities: number[]) => bisect(cumsum(probabilities.slice(0, -1)), uniform());

  function rowsOf(pupil: number): OutputCell[][] {
    const sex = uniform() < 0.5 ? "girl" : "boy";
    let state = pick(firstShares[sex]);
    return grades.flatMap((grade, wave) => {
      if (wave > 0) state = pick((grade === 9 ? examStep : usualStep)[state]);
      const answers = profiles[state].map((yes) => (uniform() < 0.02 ? null : Number(uniform() < yes)));
      return uniform() < 0.04 * wave ? [] : [[`S${String(pupil).padStart(4, "0")}`, grade, ...answers, sex]];
    });
  }

  return toCsv([["pupil", "grade", ...items, "sex"], ...range(1, pupils + 1).flatMap(rowsOf)]);
}

export const symptomsData = { id: "pupil", time: "grade", outcome: items };
