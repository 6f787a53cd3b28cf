import { mean, range } from "d3-array";
import { growth } from "../../../wasm/growth/method.ts";
import { withPool } from "../../../wasm/pool/pool.ts";
import { type Cohort, cohortData, panelOf, simulateCohort, straight } from "../cohort.ts";
import type { Seeded } from "../controls.ts";
import { fitDataset } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";

export type PosteriorValues = { visits: number; noise: number };

export const waves = 8;
export const noiseRange = { min: 6, max: 24, step: 3 };
const subjects = 240;
const classes = [straight(36, 30), straight(36, 66), straight(64, 70)];

export function dataset({ noise, seed }: Seeded<Pick<PosteriorValues, "noise">>) {
  const recipe = { data: cohortData, model: { method: "lcgm" as const, degree: 1 }, k: [3], seed };
  return { ...simulateCohort({ classes, subjects, waves, noise }, seed), recipe };
}

// Each subject once for each number of visits, from 1 to all.
function beginningsOf({ time, outcome }: Cohort["columns"]) {
  const rows = range(subjects * waves).flatMap((last) =>
    range(last - (last % waves), last + 1).map((row) => ({ id: last, row })),
  );
  return panelOf({
    id: rows.map(({ id }) => id),
    time: rows.map(({ row }) => time[row]),
    outcome: rows.map(({ row }) => outcome[row]),
  });
}

interface Overlap {
  noise: number;
  entropy: number;
}

// The entropy at every noise depends on the seed alone, so the last seed's is kept.
let swept: { seed: number; overlaps: Overlap[] } | undefined;

async function overlapsFor(seed: number, signal?: AbortSignal): Promise<Overlap[]> {
  if (swept?.seed === seed) return swept.overlaps;
  const overlaps: Overlap[] = [];
  for (const noise of range(noiseRange.min, noiseRange.max + 1, noiseRange.step)) {
    const { fits } = await fitDataset(dataset({ noise, seed }), { signal });
    overlaps.push({ noise, entropy: fits[0].entropy as number });
  }
  swept = { seed, overlaps };
  return overlaps;
}

export async function run(values: Seeded<Pick<PosteriorValues, "noise">>, { signal }: RunOptions = {}) {
  const data = dataset(values);
  const result = await fitDataset(data, { signal });
  const [fit] = result.fits;
  const scores = await withPool({ signal }, async (pool) =>
    growth.score?.(result, 3, beginningsOf(data.columns), pool),
  );
  const posteriorOf = (subject: number, visits: number) =>
    fit.classes.map(({ share }, c) => scores?.posteriors?.[c][subject * waves + visits - 1] ?? share);
  // A member of the rising class, who starts among the low class.
  const person = data.truth.class.lastIndexOf(2);
  return {
    panel: data.panel,
    times: result.times,
    fit,
    visits: data.columns.outcome.slice(person * waves, (person + 1) * waves),
    /** After 0, 1, 2, ... visits. Before any, it is the classes' shares. */
    posteriors: [fit.classes.map(({ share }) => share), ...range(waves).map((at) => posteriorOf(person, at + 1))],
    /** The mean over everyone of their largest posterior, after 1, 2, ... visits. */
    certainty: range(waves).map((at) => mean(range(subjects), (i) => Math.max(...posteriorOf(i, at + 1))) as number),
    overlaps: await overlapsFor(values.seed, signal),
  };
}

export type PosteriorAnswer = Awaited<ReturnType<typeof run>>;
