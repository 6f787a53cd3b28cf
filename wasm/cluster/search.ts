// Finds the centres for one k: the starts race on a sample, and the winner is refined on ever more of the data.
import type { MethodOutput } from "../core-types.ts";
import type { CallOptions, Shared } from "../pool/pool.ts";
import { type Block, blocksOf, type Plan, pairWorkAt, type Stage, type Workload } from "./plan.ts";

type Run = MethodOutput<"Clustering", "resume">;

export interface Search {
  clustering: Shared<"Clustering">;
  workload: Workload;
  plan: Plan;
  k: number;
  options: CallOptions;
  /** From 0 to 1. */
  progress(fraction: number): void;
}

const mostSteps = 300;
// A stage this small is one job for each finalist; a larger one is cut into blocks.
const singleJobWork = 1e7;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const best = (runs: Run[], count: number) => runs.toSorted((a, b) => a.inertia - b.inertia).slice(0, count);

/** Each round keeps the best third and gives them twice the steps. Returns every start's last run, the best first. */
async function race({ clustering, workload, plan, k, options, progress }: Search): Promise<Run[]> {
  const { stages, starts, firstSteps, finalists, tolerance } = plan;
  const [stage] = stages;
  const startWork = 4 * stage.size * pairWorkAt(workload, stage) * k * (firstSteps + 2);
  const batches = blocksOf(starts, startWork, 1);
  let finished = 0;
  const started = batches.map(async (batch) => {
    const runs = await clustering.call("start", [stage, k, batch, { steps: firstSteps, tolerance }], options);
    progress(++finished / batches.length / 2);
    return runs;
  });
  let field = (await Promise.all(started)).flat();
  const dropped: Run[] = [];
  for (let steps = 2 * firstSteps; ; steps *= 2) {
    field = best(field, field.length);
    dropped.push(...field.splice(Math.max(finalists, Math.ceil(field.length / 3))));
    const last = field.length <= finalists;
    const effort = { steps: last ? mostSteps : steps, tolerance };
    field = await Promise.all(
      field.map((run) => (run.converged ? run : clustering.call("resume", [stage, run.centres, effort], options))),
    );
    progress(1 - Math.log(field.length) / Math.log(starts + 1) / 2);
    if (last) return [...best(field, field.length), ...dropped];
  }
}

/** The blocks of a stage's series. Long series come in blocks that fill the lanes of each class about once. */
export const stageBlocks = ({ workload, k }: Pick<Search, "workload" | "k">, stage: Stage): Block[] =>
  blocksOf(stage.size, (k + 2) * pairWorkAt(workload, stage), 16);

export const costsIn = ({ clustering, options }: Search, stage: Stage, blocks: Block[], centres: Run["centres"]) =>
  Promise.all(blocks.map((block) => clustering.call("costs", [stage, block, centres], options)));

/** Lloyd's steps with each spread over the workers. */
async function descendInBlocks(search: Search, stage: Stage, start: Run): Promise<Run> {
  const { clustering, workload, plan, k, options } = search;
  const blocks = stageBlocks(search, stage);
  let { centres } = start;
  let run: Run = { centres, inertia: Infinity, converged: false };
  for (let step = 0; step < mostSteps; step++) {
    const given = workload.model.balanced
      ? await clustering.call("balance", [await costsIn(search, stage, blocks, centres), k], options)
      : undefined;
    const sweeps = await Promise.all(
      blocks.map((block) =>
        clustering.call("sweep", [stage, block, centres, given?.slice(block.from, block.to) ?? null], options),
      ),
    );
    const pulls = sweeps.map(({ pull }) => pull);
    const inertia = sum(pulls.map((pull) => pull.inertia));
    const converged = run.inertia - inertia <= plan.tolerance * inertia;
    run = inertia < run.inertia ? { centres, inertia, converged } : { ...run, converged };
    if (converged) break;
    centres = await clustering.call("move", [stage, centres, pulls], options);
  }
  return run;
}

async function refine(search: Search, stage: Stage, field: Run[]): Promise<Run[]> {
  const { clustering, workload, plan, k, options } = search;
  const resume = ({ centres }: Run) =>
    clustering.call("resume", [stage, centres, { steps: mostSteps, tolerance: plan.tolerance }], options);
  if (k * stage.size * pairWorkAt(workload, stage) <= singleJobWork)
    return best(await Promise.all(field.map(resume)), field.length);
  const run = await descendInBlocks(search, stage, field[0]);
  // Hartigan's moves take one series at a time.
  const { method, balanced } = workload.model;
  return [method === "kmeans" && !balanced && stage === plan.stages.at(-1) ? await resume(run) : run];
}

export async function findCentres(search: Search): Promise<Run & { reachedBest: number }> {
  const { stages, finalists, closeness } = search.plan;
  const progress = (stage: number, fraction: number) => search.progress((stage + fraction) / (stages.length + 0.2));
  const runs = await race({ ...search, progress: (fraction) => progress(0, fraction) });
  const reachedBest = runs.filter(({ inertia }) => inertia <= runs[0].inertia * (1 + closeness)).length;
  let field = runs.slice(0, finalists);
  for (const [i, stage] of stages.entries()) {
    if (i > 0) field = await refine(search, stage, field);
    progress(i, 1);
  }
  return { ...field[0], reachedBest };
}
