// Series derived from fitted waves.
import type * as v from "valibot";
import { Refusal } from "../errors.ts";
import { type Pool, type PoolOptions, withPool } from "../pool/pool.ts";
import { parseWith } from "../recipe/parse.ts";
import { listOf, warningsOf } from "../text.ts";
import { about, commonestWaves } from "./notices.ts";
import { type Derivation, type DerivedKind, derivationSchema } from "./recipe.ts";
import type { DerivedSeries, DerivedSpec, SeriesFit, WavesResult } from "./result.ts";

type Checked = v.InferOutput<typeof derivationSchema>;

/** The fewest waves that the derivation makes sense of. */
export const leastWaves = ({ series, compare = [], wave = 1 }: Checked): number =>
  Math.max(series === "fitted" ? 1 : 2, wave, ...compare);

/** Refuses what is wrong whatever the data. */
export function checkDerivation(given: Checked): void {
  const { waves, compare } = given;
  if (compare && compare[0] >= compare[1])
    throw new Refusal("waves-compare-order", {
      en: `"compare" is [${compare}]. Name two different waves, the earlier first.`,
      zh: `“compare”的值为 [${compare}]。请给出两个不同的波，较早的在前。`,
    });
  if (waves !== undefined && waves < leastWaves(given))
    throw new Refusal("waves-too-few", {
      en: `This derived series needs a fit with at least ${leastWaves(given)} waves, but "waves" is ${waves}. Raise it, or choose earlier waves.`,
      zh: `该派生序列需要至少 ${leastWaves(given)} 个波的拟合，而“waves”为 ${waves}。请增大它，或选择较早的波。`,
    });
}

function specOf(result: WavesResult, given: Checked): DerivedSpec {
  const ks = result.fits.map(({ k }) => k);
  const least = Math.max(leastWaves(given), Math.min(2, ...ks.slice(-1)));
  const waves = given.waves ?? commonestWaves(result.series, ks, least)?.k ?? least;
  if (!ks.includes(waves))
    throw new Refusal("waves-not-fitted", {
      en: `The derived series needs ${waves} waves, but only ${listOf(ks).en} were fitted. Fit ${waves} waves first.`,
      zh: `该派生序列需要 ${waves} 个波的拟合，但只拟合了 ${listOf(ks).zh} 个波。请先拟合 ${waves} 个波。`,
    });
  const { series, compare = [waves - 1, waves], generationTime = 1, wave = compare[1] } = given;
  const own = { transmissibility: { compare, generationTime }, share: { wave }, fitted: {} };
  return { series, waves, ...(own satisfies Record<DerivedKind, object>)[series] };
}

function noticesOf({ series, compare = [], wave }: DerivedSpec, fitted: SeriesFit[]) {
  const used = { transmissibility: compare, share: [wave ?? 1], fitted: [] }[series];
  const doubtful = fitted.filter(({ waves }) => used.some((number) => waves[number - 1].doubt));
  return about("waves-derived-from-flagged", doubtful, (count, named) => ({
    en: `In ${count} series (${named.en}), the derived series rests on a flagged wave. Look at their fits before you rely on it.`,
    zh: `在 ${count} 条序列（${named.zh}）中，派生序列依赖于已标记的波。采用之前请先查看它们的拟合。`,
  }));
}

export async function derive(result: WavesResult, given: Checked, pool: Pool): Promise<DerivedSeries> {
  checkDerivation(given);
  const spec = specOf(result, given);
  const all = result.fits.find(({ k }) => k === spec.waves)?.series ?? [];
  const fitted = all.filter(({ unfitted }) => !unfitted);
  const curves = all.flatMap(({ unfitted, waves }, i) =>
    unfitted ? [] : [{ waves, times: result.series[i].edges.slice(1), step: result.series[i].step }],
  );
  const { series, compare: [earlier, later] = [1, 1], generationTime = 1 } = spec;
  const derivation = { series, earlier: earlier - 1, later: later - 1, generationTime };
  const { first, time, outcomes } = await pool.call("deriveSeries", [curves, derivation]);
  const lines = fitted.map(({ id }, i) => {
    const own = (values: Float64Array) => Array.from(values.subarray(first[i], first[i + 1]));
    return { id, times: own(time), values: outcomes.map(own) };
  });
  return { ...spec, ...warningsOf(noticesOf(spec, fitted)), lines };
}

/** ln(relative transmissibility), each wave's share of cases, or the fitted curve, from a result of `waves`. */
export async function deriveFromWaves(result: WavesResult, derivation: Derivation = {}, options: PoolOptions = {}) {
  const given = parseWith(derivationSchema, derivation);
  return withPool(options, (pool) => derive(result, given, pool));
}
