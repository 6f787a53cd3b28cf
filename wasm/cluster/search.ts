// Finds the centres for one k: the starts race on a sample, and the winner is refined on ever more of the data.
import type { MethodOutput } from "../core-types.ts";
import type { CallOptions, Shared } from "../pool/pool.ts";
import { blocksOf, type Plan, pairWorkAt, type Stage, type Workload } from "./plan.ts";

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

// A stage this small is one job for each finalist; a larger one is cut into blocks.
const singleJobWork = 1e7;
const best = (runs: Run[], count: number) => runs.toSorted((a, b) => a.inertia - b.inertia).slice(0, count);

/** Each round keeps the best third and gives them twice the steps. Returns every start's last run, the best first. */
async function race({ clustering, workload, plan, k, options, progress }: Search): Promise<Run[]> {
  const { stages, starts, firstSteps, finalists, effort } = plan;
  const [stage] = stages;
  const startWork = 4 * stage.size * pairWorkAt(workload, stage) * k * (firstSteps + 2);
  const batches = blocksOf(starts, startWork, 1);
  let finished = 0;
  const started = batches.map(async (batch) => {
    const runs = await clustering.call("start", [stage, k, batch, { ...effort, steps: firstSteps }], options);
    progress(++finished / batches.length / 2);
    return runs;
  });
  let field = (await Promise.all(started)).flat();
  const dropped: Run[] = [];
  for (let steps = 2 * firstSteps; ; steps *= 2) {
    field = best(field, field.length);
    dropped.push(...field.splice(Math.max(finalists, Math.ceil(field.length / 3))));
    const last = field.length <= finalists;
    const round = last ? effort : { ...effort, steps };
    field = await Promise.all(
      field.map((run) => (run.converged ? run : clustering.call("resume", [stage, run.centres, round], options))),
    );
    progress(1 - Math.log(field.length) / Math.log(starts + 1) / 2);
    if (last) return [...best(field, field.length), ...dropped];
  }
}

/** The costs of a stage's series to the centres, in blocks. */
export function costsIn(search: Search, stage: Stage, centres: Run["centres"], precision: "search" | "report") {
  const { clustering, workload, k, options } = search;
  const blocks = blocksOf(stage.size, k * pairWorkAt(workload, stage), 16);
  return Promise.all(blocks.map((block) => clustering.call("costs", [stage, block, centres, precision], options)));
}

async function movedCentre(search: Search, stage: Stage, members: Int32Array, start: Float64Array) {
  const { clustering, workload, plan, options } = search;
  const blocks = blocksOf(members.length, 2 * pairWorkAt(workload, stage), 16);
  let centre = start;
  for (let move = 0; move < plan.effort.moves; move++) {
    const pulls = blocks.map(({ from, to }) =>
      clustering.call("pull", [stage, members.slice(from, to), centre], options),
    );
    centre = await clustering.call("move", [stage, centre, await Promise.all(pulls)], options);
  }
  return centre;
}

/** Lloyd's steps, each spread over the workers. */
async function descendInBlocks(search: Search, stage: Stage, start: Run): Promise<Run> {
  const { clustering, plan, k, options } = search;
  let { centres } = start;
  let run: Run = { centres, inertia: Infinity, converged: false };
  for (let step = 0; step < plan.effort.steps; step++) {
    const costs = await costsIn(search, stage, centres, "search");
    const { members, inertia } = await clustering.call("group", [stage, costs, k], options);
    const converged = run.inertia - inertia <= plan.effort.tolerance * inertia;
    run = inertia < run.inertia ? { centres, inertia, converged } : { ...run, converged };
    if (converged) break;
    search.progress(1 - 0.8 ** (step + 1));
    centres = await Promise.all(centres.map((centre, c) => movedCentre(search, stage, members[c], centre)));
  }
  return run;
}

async function refine(search: Search, stage: Stage, field: Run[]): Promise<Run[]> {
  const { clustering, workload, plan, k, options } = search;
  const resume = ({ centres }: Run) => clustering.call("resume", [stage, centres, plan.effort], options);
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
    if (i > 0) field = await refine({ ...search, progress: (fraction) => progress(i, fraction) }, stage, field);
    progress(i, 1);
  }
  return { ...field[0], reachedBest };
}
