// Group-based models whose classes have degrees of their own: listed, pruned, or searched exhaustively.

import { range } from "d3-array";
import type { Candidate, Found } from "../likelihood/driver.ts";
import type { Field, Search } from "../likelihood/search.ts";
import type { Shared } from "../pool/pool.ts";
import type { RankedModel } from "./result.ts";
import type { GrowthSpec } from "./spec.ts";

const significance = 0.05;

/** Every rising list of k degrees between the two. */
function multisets(k: number, least: number, most: number): number[][] {
  if (k === 0) return [[]];
  return range(least, most + 1).flatMap((first) => multisets(k - 1, first, most).map((rest) => [first, ...rest]));
}

/** Ranks models by BIC, with those that did not converge last. */
export const badness = ({ converged, bic }: RankedModel): number => (converged && bic) || Number.MAX_VALUE;

export class DegreeSearch {
  /** The models that `exhaustive` has tried. */
  readonly ranking: RankedModel[] = [];
  #problem: Shared<"GrowthProblem">;
  #search: Search;
  #spec: GrowthSpec;

  constructor(problem: Shared<"GrowthProblem">, search: Search, spec: GrowthSpec) {
    this.#problem = problem;
    this.#search = search;
    this.#spec = spec;
  }

  async listed(degrees: number[]): Promise<Found> {
    const structure = this.#structure(degrees.toSorted());
    return this.#search.finish(await this.#search.explore(structure, this.#search.finalists(structure.k)));
  }

  /** Drops the least significant top term and refits, until every top term is significant or linear. */
  async pruned(k: number): Promise<Found> {
    const full = await this.#search.optimum(k);
    let found = full;
    let { degrees } = this.#structure(Array.from({ length: k }, () => this.#spec.degree));
    for (;;) {
      const pValues = await this.#problem.call("topTermPValues", [found], { priority: k });
      const droppable = pValues.map((p, place) => (degrees[place] > this.#spec.leastDegree ? p : 0));
      const weakest = Math.max(...droppable);
      // The later refits start from the full model's optimum, whose search is the one to report.
      if (weakest <= significance) return { ...found, starts: full.starts };
      degrees = degrees.with(droppable.indexOf(weakest), degrees[droppable.indexOf(weakest)] - 1);
      const field = await this.#search.race({ k, degrees }, found.candidate.solution, 8, 0);
      found = await this.#search.finish(await this.#search.merge([field]));
    }
  }

  /** Fits every mix of degrees, and returns the one with the best BIC. */
  async exhaustive(k: number, onModel: (done: number, total: number) => void): Promise<Found> {
    const mixes = multisets(k, this.#spec.leastDegree, this.#spec.degree);
    const fields = new Map<string, Promise<Field>>();
    for (const mix of mixes) {
      const simpler = mix.flatMap((degree, c) => fields.get(String(mix.with(c, degree - 1))) ?? []);
      fields.set(String(mix), this.#fitMix(mix, simpler));
    }
    let done = 0;
    const tried = await Promise.all(
      [...fields.values()].map(async (pending) => {
        const field = await pending;
        const winner = await this.#search.winner(field);
        const model = await this.#rank(winner);
        onModel(++done, mixes.length);
        return { field, winner, model };
      }),
    );
    const best = tried.reduce((leader, next) => (badness(next.model) < badness(leader.model) ? next : leader));
    const found = await this.#search.finish(best.field, best.winner);
    best.model = await this.#rank(found.candidate);
    this.ranking.push(...tried.map(({ model }) => model));
    return found;
  }

  #structure(degrees: number[]) {
    return { k: degrees.length, degrees: this.#spec.outcomes.flatMap(() => degrees) };
  }

  // Starting from the best model with one term fewer keeps the likelihood from falling as terms are added.
  async #fitMix(mix: number[], simpler: Promise<Field>[]): Promise<Field> {
    const search = this.#search;
    const structure = this.#structure(mix);
    const starts = 6 * mix.length;
    const fields = await Promise.all([
      search.race(structure, null, starts, 0),
      search.finalists(mix.length).then(([{ solution }]) => search.race(structure, solution, starts, 2)),
      Promise.all(simpler)
        .then((found) => search.merge(found))
        .then(({ finalists: [best] }) => search.race(structure, best?.solution, best ? 8 : 0, 1)),
    ]);
    return search.merge(fields);
  }

  async #rank(candidate: Candidate): Promise<RankedModel> {
    const { k, degrees } = candidate.solution;
    const { criteria, order, smallestShare } = await this.#problem.call("outline", [candidate], { priority: k });
    const { logLik, parameters, bic, naginBic } = criteria;
    const converged = candidate.ending === "converged";
    return { k, degrees: order.map((c) => degrees[c]), converged, logLik, parameters, bic, naginBic, smallestShare };
  }
}
