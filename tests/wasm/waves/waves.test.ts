import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, deriveFromWaves, Refusal, tableOf } from "../../../web/index.ts";
import { drawCount, totalOf } from "../../bench/epidemics.ts";
import { generator } from "../../bench/workloads.ts";

const data = { id: "id", time: "time", outcome: "y" };
const twoWaves = [
  { size: 3000, rate: 0.15, midpoint: 35 },
  { size: 8000, rate: 0.12, midpoint: 105 },
];
const range = (count) => Array.from({ length: count }, (_, i) => i + 1);
const expected = (waves, days) => range(days).map((day) => totalOf(waves, day) - totalOf(waves, day - 1));
const drawn = (seed, noise = 0) => {
  const random = generator(seed);
  return expected(twoWaves, 120).map((mean) => drawCount(random, mean, noise));
};
const running = (counts) => counts.map((_, i) => counts.slice(0, i + 1).reduce((a, b) => a + b));

/** Series by id, a value a day from day 1; an undefined value has no row. */
function fitSeries(series, { counts, ...more } = {}, options = {}) {
  const rows = Object.entries(series).flatMap(([id, values]) =>
    values.flatMap((y, i) => (y === undefined ? [] : [[id, i + 1, y]])),
  );
  const [id, time, y] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
  const recipe = { data, model: { method: "waves", counts }, k: [2], ...more };
  return analyze(tableOf("cases", { id, time, y }), recipe, options);
}
const many = (count, make) => Object.fromEntries(range(count).map((seed) => [`s${seed}`, make(seed)]));
const codes = ({ notices }) => notices.map(({ code }) => code);

describe("estimates", () => {
  test.each([0, 0.2])("intervals cover the truth when counts have a log-normal noise of %s", async (noise) => {
    const { series } = (await fitSeries(many(400, (seed) => drawn(seed, noise)))).fits[0];
    const covered = series.flatMap(({ waves }) =>
      waves.flatMap((wave, j) =>
        ["size", "rate", "midpoint"].map((name) => {
          const { lower, upper } = wave[`${name}Interval`];
          return lower < twoWaves[j][name] && twoWaves[j][name] < upper;
        }),
      ),
    );
    const coverage = covered.filter(Boolean).length / covered.length;
    expect(coverage).toBeGreaterThan(0.93);
    expect(coverage).toBeLessThan(0.98);
  });

  test.each([0, 0.2, 0.4])("a noise of %s does not inflate the recommended number", async (noise) => {
    const result = await fitSeries(
      many(100, (seed) => drawn(seed, noise)),
      { k: [1, 2, 3, 4] },
    );
    expect(result.series.filter(({ recommended }) => recommended === 2).length).toBeGreaterThanOrEqual(95);
    expect(result.recommended).toBe(2);
  });

  test("six like waves are found, though the first added ones gain little", async () => {
    const random = generator(3);
    const waves = range(6).map((j) => ({ size: 2000, rate: 0.3, midpoint: 50 * j - 25 }));
    const counts = expected(waves, 300).map((mean) => drawCount(random, mean, 0.1));
    const result = await fitSeries({ a: counts }, { k: range(8) });
    expect(result.recommended).toBe(6);
    for (const [j, { midpoint }] of result.fits[5].series[0].waves.entries())
      expect(Math.abs(midpoint - waves[j].midpoint)).toBeLessThan(1);
  });

  test("running totals give the fit of their differences", async () => {
    const counts = drawn(1);
    const fromNew = await fitSeries({ a: [undefined, ...counts.slice(1)] });
    const fromTotals = await fitSeries({ a: running(counts).map((total) => total + 500) }, { counts: "cumulative" });
    expect(fromTotals.fits).toEqual(fromNew.fits);
  });

  test("rates per head give the same waves, scaled", async () => {
    const counts = drawn(2, 0.2);
    const [whole, rates] = (await fitSeries({ a: counts, b: counts.map((count) => count / 7e5) })).fits[0].series;
    expect(rates.waves[1].size * 7e5).toBeCloseTo(whole.waves[1].size, 1);
    expect(rates.waves[1].rateInterval.upper).toBeCloseTo(whole.waves[1].rateInterval.upper, 6);
  });

  test("a single dated series needs no id, and its midpoints are dates", async () => {
    const date = range(120).map((day) => new Date(Date.UTC(2020, 1, day)).toISOString().slice(0, 10));
    const table = tableOf("cases", { date, cases: expected(twoWaves, 120) });
    const result = await analyze(table, { data: { time: "date", outcome: "cases" }, model: { method: "waves" } });
    expect(result.recommended).toBe(2);
    expect(result.fits[1].series[0].waves.map(({ midpointDate }) => midpointDate)).toEqual([date[34], date[104]]);
  });

  test("neither the workers nor the other numbers of waves change a fit", async () => {
    const series = many(80, (seed) => drawn(seed, 0.3));
    const alone = await fitSeries(series, { k: [3] }, { workers: 1 });
    expect((await fitSeries(series, { k: [1, 3, 4] }, { workers: 3 })).fits[1]).toEqual(alone.fits[0]);
  });
});

describe("flawed series", () => {
  const clean = drawn(5);

  test("affect only themselves, and the result says what was done", async () => {
    const result = await fitSeries({
      zero: clean.map(() => 0),
      short: [3, 5, 2],
      lone: [4],
      corrected: clean.with(40, -10),
      gapped: clean.map((count, i) => (i >= 100 && i < 110 ? undefined : count)),
      clean,
    });
    const [zero, short, lone, , gapped, last] = result.fits[0].series;
    expect(last).toEqual((await fitSeries({ clean })).fits[0].series[0]);
    expect([zero, short, lone].map(({ unfitted }) => unfitted)).toEqual(["noCases", "tooShort", "tooShort"]);
    expect(result.series[3].counts.slice(39, 41)).toEqual([clean[39] - 10, 0]);
    expect(result.series[2].total).toBe(4);
    expect(result.series[4].repairs.missingSteps).toBe(10);
    expect(Math.abs(gapped.waves[1].size / 8000 - 1)).toBeLessThan(0.05);
    expect(codes(result)).toEqual(["waves-corrections", "waves-missing-steps", "waves-no-cases"]);
    expect(result.fits[0].converged).toBe(true);
  });

  test("an empty cell is a missing day, like an absent row", async () => {
    expect((await fitSeries({ a: clean.with(50, null) })).fits).toEqual(
      (await fitSeries({ a: clean.with(50, undefined) })).fits,
    );
  });

  test("running totals are not silently read as new cases", async () => {
    await expect(fitSeries({ a: running(clean) })).rejects.toMatchObject({ code: "waves-counts-unclear" });
    expect(codes(await fitSeries({ a: running(clean) }, { counts: "new" }))).toEqual(["waves-counts-never-fall"]);
  });

  test("past the limits they are refused", async () => {
    await expect(fitSeries({ a: range(20_001).map((day) => day % 9) })).rejects.toMatchObject({
      code: "waves-too-long",
    });
    await expect(fitSeries({ a: clean.with(3, 1e16) })).rejects.toMatchObject({ code: "waves-count-too-large" });
  });
});

test("any series gives plain JSON, a likelihood that rises with k and finite derived series, or a refusal", async () => {
  const count = fc.oneof(
    fc.constant(0),
    fc.integer({ min: -3, max: 40 }),
    fc.nat(1e9),
    fc.double({ min: 0, max: 9, noNaN: true }),
  );
  const gap = fc.oneof(
    { weight: 8, arbitrary: fc.constant(1) },
    { weight: 1, arbitrary: fc.constantFrom(1e-4, 0.3, 2, 7, 900) },
  );
  const visits = fc.array(fc.tuple(gap, count), { minLength: 1, maxLength: 90, size: "max" });
  const units = fc.constantFrom(1, 1e-3, 86_400_000);
  const property = async (series, unit, counts) => {
    const table = tableOf("cases", {
      id: series.flatMap((rows, i) => rows.map(() => i)),
      time: series.flatMap((rows) => running(rows.map(([step]) => step * unit))),
      y: series.flatMap((rows) => rows.map(([, y]) => y)),
    });
    const result = await analyze(table, { data, model: { method: "waves", counts } }).catch((error) => error);
    if (result instanceof Error) return result instanceof Refusal;
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    for (const [place, { series }] of result.fits.slice(1).entries())
      for (const [i, { logLik }] of series.entries()) {
        const before = result.fits[place].series[i].logLik;
        if (logLik !== null) expect(logLik).toBeGreaterThan(before - 1e-3 - 1e-9 * Math.abs(before));
      }
    for (const series of ["transmissibility", "share", "fitted"]) {
      const { lines } = await deriveFromWaves(result, { series, waves: 3 });
      expect(lines.flatMap(({ values }) => values.flat()).every(Number.isFinite)).toBe(true);
    }
  };
  const series = fc.array(visits, { minLength: 1, maxLength: 4 });
  await fc.assert(fc.asyncProperty(series, units, fc.constantFrom("new", "cumulative"), property), {
    seed: 1,
    numRuns: 150,
  });
});
