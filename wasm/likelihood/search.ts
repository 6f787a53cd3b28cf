// Plans the heats of the search for each k. The plan depends on the recipe and the data, never on the pool.
import { EngineFault } from "../errors.ts";
import type { CallOptions, Pool } from "../pool/pool.ts";
import type { Candidate, Found, LikelihoodProblem, Solution, Structure } from "./driver.ts";
import type { LikelihoodSettings } from "./recipe.ts";

const heatStarts = 24;
// Log-likelihoods closer than this belong to one optimum.
const sameOptimum = 0.01;
// A job on the Hessian passes about twice over this many subjects.
const jobSubjects = 100_000;
const mostHeats = 40;

/** Distinct finalists, best first, and how many starts were run for them. */
export interface Field {
  finalists: Candidate[];
  run: number;
  heats: number;
}

const noOptimum = () =>
  new EngineFault("no-optimum", {
    en: "No start reached a finite likelihood. Try fewer classes or a lower degree.",
    zh: "所有初始值都未能得到有限的似然值。请减少类别数或降低阶数。",
  });

const finishers = (finalists: Candidate[]): number => finalists.reduce((total, { starts }) => total + starts, 0);

/** How many heats without a gain it takes to trust the best finalist. `floor` is the log-likelihood of k - 1. */
function patience({ finalists }: Field, k: number, floor = Number.NEGATIVE_INFINITY): number {
  const [best] = finalists;
  if (!best) return 0;
  // Where a class is fitted to noise, many optima lie close together. In a large study, where each heat is costly,
  // they differ by far less than such a class costs in BIC.
  const rugged = best.logLik - floor < 15 || finalists.filter(({ logLik }) => logLik > best.logLik - 5).length > 2;
  if (rugged) return Math.min(4 * k - 2, best.sampled ? 4 : best.subjects <= 1200 ? 12 : 6);
  return best.starts >= 0.75 * finishers(finalists) && k < 5 ? 0 : best.starts < 4 ? 8 : k < 4 ? 2 : 4;
}

export class Search {
  #problem: LikelihoodProblem;
  #pool: Pool;
  #settings: Pick<LikelihoodSettings, "seed" | "starts">;
  #fields = new Map<number, Promise<Field>>();
  #optima = new Map<number, Promise<Found>>();

  constructor(problem: LikelihoodProblem, pool: Pool, settings: Pick<LikelihoodSettings, "seed" | "starts">) {
    this.#problem = problem;
    this.#pool = pool;
    this.#settings = settings;
  }

  /** The best optimum with k classes. Those with fewer are searched too: they seed it, and bound it from below. */
  optimum(k: number): Promise<Found> {
    if (!this.#optima.has(k)) this.#optima.set(k, this.#findOptimum(k));
    return this.#optima.get(k) as Promise<Found>;
  }

  /** The finalists with k classes, best first and unpolished: enough to start others from. */
  async finalists(k: number): Promise<Candidate[]> {
    const { finalists } = await this.#field(k);
    if (finalists.length === 0) throw noOptimum();
    return finalists;
  }

  /** Races `starts` starts, near `known` or fresh, in heats numbered from `firstIndex`. */
  async race(structure: Structure, known: Solution | null, starts: number, firstIndex: number): Promise<Field> {
    const heats = Math.ceil(starts / heatStarts);
    const results = await Promise.all(
      Array.from({ length: heats }, (_, heat) => {
        const size = Math.floor(((heat + 1) * starts) / heats) - Math.floor((heat * starts) / heats);
        const job = { structure, known, seed: this.#settings.seed, index: firstIndex + heat, starts: size };
        return this.#problem.call("runHeat", [job], { priority: structure.k });
      }),
    );
    return { finalists: results.flat(), run: starts, heats };
  }

  /** Joins fields, leaving out finalists that do not beat `floor`. */
  async merge(fields: Field[], floor = Number.NEGATIVE_INFINITY): Promise<Field> {
    const all = fields.flatMap(({ finalists }) => finalists);
    const better = all.filter(({ logLik }) => logLik > floor + sameOptimum);
    return {
      finalists: await this.#pool.call("rankCandidates", [better.length > 0 ? better : all]),
      run: fields.reduce((total, { run }) => total + run, 0),
      heats: fields.reduce((total, { heats }) => total + heats, 0),
    };
  }

  /**
   * The whole search for one structure: fresh starts and starts near the best of `known`; then, while the best is in
   * doubt, heats that exchange one class of it or of a runner-up, grow the runners-up of `known`, and start afresh.
   */
  async explore(structure: Structure, known: Promise<Candidate[]>): Promise<Field> {
    const { starts } = this.#settings;
    const planned = starts === "auto" ? 2 * heatStarts : starts;
    const fresh = Math.floor(planned / 2);
    const [first, near, sources] = await Promise.all([
      this.race(structure, null, fresh, 0),
      known.then(([best]) =>
        this.race(structure, best?.solution ?? null, planned - fresh, Math.ceil(fresh / heatStarts)),
      ),
      known,
    ]);
    const floor = sources[0]?.solution.k < structure.k ? sources[0].logLik : undefined;
    let field = await this.merge([first, near], floor);
    if (starts !== "auto") return field;

    for (let idle = 0; field.heats < mostHeats; ) {
      const wanted = patience(field, structure.k, floor) - idle;
      if (wanted <= 0) break;
      const [best, ...others] = field.finalists;
      const more = Array.from({ length: wanted }, (_, i) => {
        const index = field.heats + i;
        const turn = Math.floor(index / 6);
        const grown = (place: number) => sources[(2 * turn + place) % Math.min(sources.length, 4)];
        const origin = [others[turn % 3], grown(2), best, grown(1), undefined, best][index % 6];
        return this.race(structure, origin?.solution ?? null, heatStarts, index);
      });
      field = await this.merge([field, ...(await Promise.all(more))], floor);
      idle = field.finalists[0].logLik > best.logLik + sameOptimum ? 0 : idle + wanted;
    }
    return field;
  }

  /** The best finalist, at an optimum of the whole data. */
  async winner(field: Pick<Field, "finalists">): Promise<Candidate> {
    const favourite = await this.#favourite(field);
    if (!field.finalists[0].sampled) return favourite;
    return this.#problem.call("refine", [favourite, null], this.#urgency(field));
  }

  async finish(field: Field, instead?: Candidate): Promise<Found> {
    const favourite = instead ?? (await this.#favourite(field));
    const urgency = this.#urgency(field);
    const winner = await this.#problem.call("refine", [favourite, null], urgency);
    const { solution, subjects } = winner;
    const parameters = solution.theta.length;
    const rows = Math.ceil(jobSubjects / subjects);
    const parts = Array.from({ length: Math.ceil(parameters / rows) }, (_, part) =>
      this.#problem.call("hessianPart", [solution, part * rows, Math.min(rows, parameters - part * rows)], urgency),
    );
    const optimum = await this.#problem.call("polish", [winner, (await Promise.all(parts)).flat()], urgency);
    return { ...optimum, starts: { run: field.run, finished: finishers(field.finalists), reachedBest: winner.starts } };
  }

  /** A sample of n subjects blurs the gap between two optima by about √n, so its close finalists meet the whole data. */
  async #favourite(field: Pick<Field, "finalists">): Promise<Candidate> {
    const [best] = field.finalists;
    if (!best) throw noOptimum();
    const close = field.finalists.filter(({ logLik }) => logLik > best.logLik - 3 * Math.sqrt(best.subjects));
    if (!best.sampled || close.length === 1) return best;
    const tried = close
      .slice(0, 4)
      .map((finalist) => this.#problem.call("refine", [finalist, 5], this.#urgency(field)));
    return (await this.merge([{ finalists: await Promise.all(tried), run: 0, heats: 0 }])).finalists[0] ?? best;
  }

  /**
   * Fits finish in the order of k. But on a large study the work on the whole data outlasts the heats, and that of the
   * largest k lasts longest: it starts as soon as it can, or the other workers would wait for it at the end.
   */
  #urgency({ finalists: [{ sampled, solution }] }: Pick<Field, "finalists">): CallOptions {
    if (!sampled || solution.k === 1) return { priority: solution.k + 0.5 };
    return { priority: solution.k === Math.max(...this.#fields.keys()) ? solution.k : 50 + solution.k };
  }

  #field(k: number): Promise<Field> {
    if (!this.#fields.has(k)) this.#fields.set(k, this.#findField(k));
    return this.#fields.get(k) as Promise<Field>;
  }

  async #findField(k: number): Promise<Field> {
    const structure = { k, degrees: [] };
    const { starts } = this.#settings;
    if (k === 1) return this.merge([await this.race(structure, null, starts === "auto" ? 4 : Math.min(starts, 4), 0)]);
    // A fault in the smaller search only leaves this one with nothing to grow from.
    const smaller = this.finalists(k - 1).catch((error) => (error instanceof EngineFault ? [] : Promise.reject(error)));
    return this.explore(structure, smaller);
  }

  async #findOptimum(k: number): Promise<Found> {
    const [smaller, field, found] = await Promise.all([
      k > 1 ? this.optimum(k - 1).catch(() => undefined) : undefined,
      this.#field(k),
      this.#field(k).then((field) => this.finish(field)),
    ]);
    if (!smaller || found.candidate.logLik >= smaller.candidate.logLik) return found;
    return this.finish(field, await this.#problem.call("duplicateClass", [smaller.candidate]));
  }
}
