// The silhouette, from the distances among all subjects or a seeded sample of bounded size.
import type { Output } from "../core-types.ts";
import type { Pool, Shared } from "../pool/pool.ts";
import { blocksOf, clamp, type Workload } from "./plan.ts";

export interface Silhouettes {
  /** Places in the panel, rising. */
  subjects: Int32Array;
  /** For every subject's class, from 1. */
  of(assignment: ArrayLike<number>, k: number): Promise<Output<"silhouette">>;
}

/** 500 subjects; up to 2,000 where distances are cheap, and down to 100 where they are dear. */
function sampleSize({ subjects, pairWork }: Workload): number {
  const affordable = (work: number) => 100 * Math.floor(Math.sqrt((2 * work) / pairWork) / 100);
  return Math.min(subjects, clamp(affordable(5e7), clamp(affordable(2e9), 100, 500), 2000));
}

async function pairsAmong(clustering: Shared<"Clustering">, subjects: Int32Array, pairWork: number) {
  const blocks = blocksOf(subjects.length, subjects.length * pairWork, 8);
  const parts = await Promise.all(blocks.map((rows) => clustering.call("pairs", [subjects, rows])));
  const before = (row: number) => (row * (row - 1)) / 2;
  const pairs = new Float64Array(before(subjects.length));
  for (const [i, { from }] of blocks.entries()) pairs.set(parts[i], before(from));
  return pairs;
}

/** The distances are computed at the first need, and serve every assignment. */
export async function silhouettesOf(
  pool: Pool,
  clustering: Shared<"Clustering">,
  workload: Workload,
  seed: number,
): Promise<Silhouettes> {
  const subjects = await pool.call("simpleSample", [workload.subjects, sampleSize(workload), seed]);
  let pairs: Promise<Float64Array> | undefined;
  return {
    subjects,
    async of(assignment, k) {
      if (k < 2) return { mean: null, byClass: [null], bySubject: [] };
      pairs ??= pairsAmong(clustering, subjects, workload.pairWork);
      return pool.call("silhouette", [await pairs, subjects.map((subject) => assignment[subject] - 1), k]);
    },
  };
}
