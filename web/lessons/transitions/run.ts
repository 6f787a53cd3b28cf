import { range, sum } from "d3-array";
import { crossTable } from "../../report/lineage.ts";
import type { Seeded } from "../controls.ts";
import { fitDataset, streamOf } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

/** Both in percent. */
export type TransitionsValues = { change: number; error: number };

export const waves = 4;
const subjects = 400;
const symptoms = range(1, 7).map((at) => `symptom${at}`);
/** Well, mild and severe have the first 0, 3 and 6 symptoms. */
const perState = 3;

export function dataset({ change, error, seed }: Seeded<TransitionsValues>) {
  const [moving, answering] = [0, 1].map((purpose) => streamOf(seed, purpose).uniform);
  const states = range(subjects).flatMap(() => {
    const first = moving();
    const path = [first < 0.5 ? 0 : first < 0.8 ? 1 : 2];
    while (path.length < waves) {
      const [now, moves, worsens] = [path[path.length - 1], 100 * moving() < change, moving() < 0.5];
      path.push(!moves ? now : now !== 1 ? 1 : worsens ? 2 : 0);
    }
    return path;
  });
  const answers = symptoms.map((_, at) =>
    states.map((state) => Number(at < perState * state !== 100 * answering() < error)),
  );
  const columns = {
    id: states.map((_, row) => Math.floor(row / waves) + 1),
    wave: states.map((_, row) => (row % waves) + 1),
    ...Object.fromEntries(symptoms.map((name, at) => [name, answers[at]])),
  };
  const model = { method: "lta" as const, transitions: "shared" as const };
  return {
    columns,
    states,
    answers,
    recipe: { data: { id: "id", time: "wave", outcome: symptoms }, model, k: [3], seed },
  };
}

/** For each step, how many go from each state to each; `states` has a value, from 0, for each row. */
function flowsOf(states: number[]): number[][][] {
  const at = (wave: number) => range(subjects).map((subject) => states[subject * waves + wave] + 1);
  return range(waves - 1).map((step) => crossTable(at(step), at(step + 1), 3, 3));
}

/** The share of all steps that are changes of state. */
export const movingShare = (flows: number[][][]): number =>
  1 - sum(flows, (flow) => sum(flow, (row, state) => row[state])) / sum(flows.flat(2));

export async function run(values: Seeded<TransitionsValues>, { signal }: RunOptions = {}) {
  const data = dataset(values);
  const [fit] = (await fitDataset(data, { signal })).fits;
  const graded = data.states.map((_, row) => Math.round(sum(data.answers, (answers) => answers[row]) / perState));
  // The model's own flows. Counting each person's likeliest states would bring some of the noise back.
  const latent = fit.waves
    .slice(0, -1)
    .map(({ shares }) =>
      fit.transitions[0].map((row, from) => row.map((chance) => subjects * (shares[from].estimate ?? 0) * chance)),
    );
  return { counted: flowsOf(graded), latent, truth: flowsOf(data.states) };
}

export type TransitionsAnswer = Awaited<ReturnType<typeof run>>;
