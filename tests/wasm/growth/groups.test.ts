import { describe, expect, test } from "vitest";
import { codesOf, fitRows, simulate, unprintable } from "./studies.ts";

const shapes = [() => 10, (t) => 14 + t, (t) => 30 - 3 * t + 0.4 * t * t];
const studyOf = (seed) => simulate({ seed, outcome: (truth, time, random) => shapes[truth](time) + random.normal() });
const rows = studyOf(2);
const degreesOf = (fit) => fit.classes.map(({ growth }) => growth.length - 1);
const gbtm = (options) => ({ method: "gbtm", ...options });

describe("degrees by class", () => {
  test("a list may come in any order, and allows no test", async () => {
    const [fit] = (await fitRows(rows, gbtm({ degree: [2, 0, 1] }), { tests: ["vlmr", "blrt"] })).fits;
    expect(degreesOf(fit)).toEqual([0, 1, 2]);
    expect(fit.parameters).toBe(6 + 2 + 1);
    expect([fit.vlmr, fit.blrt]).toEqual([undefined, undefined]);
    expect([fit.untested.vlmr.code, fit.untested.blrt.code]).toEqual(["test-degrees", "test-degrees"]);
  });

  test('"auto" prunes what is not significant, down to a line', async () => {
    const found = [];
    for (let seed = 1; seed <= 100; seed++) {
      const study = studyOf(seed);
      const [fit] = (await fitRows(study, gbtm({ degree: "auto" }), { k: [3], starts: 12 })).fits;
      const degrees = degreesOf(fit);
      const tops = fit.estimates.filter((row) => row.kind === "growth" && row.term === degrees[row.class - 1]);
      expect(tops.map(({ term, p }) => term === 1 || p <= 0.05)).toEqual([true, true, true]);
      expect(fit.logLik).toBeCloseTo(
        (await fitRows(study, gbtm({ degree: degrees }), { starts: 12 })).fits[0].logLik,
        5,
      );
      found.push(String(degrees));
    }
    // Five needless terms are each kept 5% of the time, so 77 ± 4 of 100 studies end at the true degrees.
    expect(found.filter((degrees) => degrees === "1,1,2").length).toBeGreaterThanOrEqual(65);
  });

  test('"all" ranks every mix, each at its own optimum', async () => {
    const result = await fitRows(rows, gbtm({ degree: "all" }), { k: [1, 2, 3] });
    expect(result.ranking).toHaveLength(4 + 10 + 20);
    expect(result.ranking[0]).toMatchObject({ k: 3, degrees: [0, 1, 2], bic: result.fits[2].bic });
    expect(result.fits[2].meanProbability).toBeGreaterThan(0.99);
    for (const { degrees, logLik } of result.ranking.filter((_, place) => place % 5 === 1))
      expect(logLik).toBeCloseTo((await fitRows(rows, gbtm({ degree: degrees }))).fits[0].logLik, 2);
  });
});

describe("families", () => {
  const counts = simulate({ outcome: (truth, time, random) => truth && random.poisson(3 * truth * truth + time) });

  test.each(["poisson", "zip"])("a %s class of zeros gives finite numbers and a note", async (family) => {
    const result = await fitRows(counts, gbtm({ family }), { k: [1, 2, 3], tests: ["vlmr"] });
    const fit = result.fits[2];
    expect(unprintable(result)).toEqual([]);
    expect([fit.converged, result.recommended, fit.classes[0].size]).toEqual([true, 3, 80]);
    expect(codesOf(fit)).toContain("constant-class");
    expect(fit.classes[0].growth.every(Number.isFinite)).toBe(true);
    expect(Math.max(...fit.classes[0].curve.mean)).toBeLessThan(1e-4);
    expect(fit.classes[2].growthSe.every((se) => se > 0 && se < 1)).toBe(true);
  });

  test.each([
    ["censored", { bounds: [0, 4] }, (time, random) => Math.min(4, Math.max(0, time - 1 + 2 * random.normal()))],
    ["zip", {}, (time, random) => (random.uniform() < 0.3 ? 0 : random.poisson(Math.exp(time / 4)))],
    ["bernoulli", {}, (time, random) => Number(random.uniform() < 1 / (1 + Math.exp(2 - time)))],
  ])("the %s curve is the expectation of what is observed", async (family, options, draw) => {
    const study = simulate({ subjects: 20_000, outcome: (_, time, random) => draw(time, random) });
    const result = await fitRows(study, gbtm({ family, degree: 1, ...options }), { k: [1] });
    const { curve, observed } = result.fits[0].classes[0];
    observed.time.forEach((time, wave) => {
      expect(Math.abs(curve.mean[result.times.indexOf(time)] - observed.mean[wave])).toBeLessThan(0.04);
    });
    expect(Math.min(...curve.lower)).toBeGreaterThanOrEqual(0);
  });
});

describe("the bootstrap test", () => {
  const recipe = { k: [3, 4], tests: ["blrt"], replicates: 39 };

  test("rejects too few classes, stops early on enough, and ignores the workers", async () => {
    const streamed = [];
    const onUpdate = ({ fits }) => streamed.push(fits[0]?.blrt?.replicates);
    const result = await fitRows(rows, gbtm(), recipe, { onUpdate });
    const [three, four] = result.fits.map(({ blrt }) => blrt);
    expect(three).toMatchObject({ p: 1 / 40, replicates: 39, stoppedEarly: false, finished: true });
    expect(streamed).toEqual(expect.arrayContaining([1, 20, 39]));
    expect(four.stoppedEarly).toBe(true);
    expect(four.distribution.filter((drawn) => drawn >= four.statistic)).toHaveLength(5);
    expect(four.p).toBe(6 / (four.replicates + 1));
    expect(await fitRows(rows, gbtm(), recipe, { workers: 1 })).toEqual(result);
  });

  test("can be cancelled, and the next analysis runs", async () => {
    const controller = new AbortController();
    const onUpdate = ({ fits }) => fits[0]?.blrt && controller.abort();
    const cancelled = fitRows(rows, gbtm(), recipe, { signal: controller.signal, onUpdate });
    await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
    expect((await fitRows(rows, gbtm(), { k: [3] })).fits[0].converged).toBe(true);
  });
});
