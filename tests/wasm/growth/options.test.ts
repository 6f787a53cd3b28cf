// The options of the growth models: what goes together, and what each adds to a result.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyze, readTable, score, validate } from "../../../web/index.ts";
import { codesOf, curves, data, fitRows, simulate, tableFrom, unprintable } from "./studies.ts";

const simulated = (name) => readTable(readFileSync(new URL(`../../data/simulated/${name}.csv`, import.meta.url)));
const answers = ["never", "sometimes", "often"];

const outcome = (truth, time, random, own) => curves[truth](time) + 0.5 * own + random.normal();
const rows = simulate({ subjects: 90, classes: 2, outcome }).map((row) => {
  const grade = Math.max(0, Math.min(2, Math.round((row.y - 9) / 5)));
  return { ...row, count: Math.round(row.y), grade: 10 * grade, said: answers[grade], centred: row.y - 12 };
});
const of = (outcome, more = {}) => ({ data: { ...data, outcome, ...more }, k: [2] });

test.each([
  [{ family: "poisson", transform: "log" }, "count", /"transform" applies only to the family "normal" or "t": /],
  [{ family: "ordinal", autocorrelation: true }, "grade", /no other has residuals that could be correlated/],
  [{ family: "negbin", timeScores: "free" }, "count", /"timeScores" applies only/],
  [{ family: "negbin", residual: "byTime" }, "count", /"residual" set to "byTime" applies only/],
  [{ family: "negbin", random: 2 }, "count", /an intercept and a slope at most/],
  [{ link: "probit" }, "y", /only to the family "bernoulli" or "ordinal"/],
  [{ spline: 3, degree: 2 }, "y", /"degree" and "spline" each give/],
  [{ timeScores: "free", knots: [2] }, "y", /"knots" and "timeScores" each give/],
  [{ transformKnots: [12] }, "y", /the one outcome that has the spline transform/],
  [{ transform: "spline", transformKnots: [99] }, "y", /strictly between the least and the greatest "y"/],
  [{ transform: "spline" }, "grade", /"grade"/],
  [{ transform: ["log", "none"] }, "y", /2 entries for 1 outcome/],
  [{ transform: "log" }, "centred", /"centred" is -[\d.]+ in (row|line) \d+\. A log transform .*choose the spline/],
  [{ transform: "boxCox" }, "grade", /"grade" is 0 in (row|line) \d+\. A Box-Cox transform needs values above 0/],
  [{ spline: 6 }, "y", /needs 7 distinct times.*at most 5 degrees of freedom/],
  [{ spline: [9] }, "y", /The knot at 9 does not lie within/],
  [{ family: "ordinal" }, "y", /more than 101 different values/],
  [{ method: "gbtm", family: ["normal", "zip"], transform: ["none", "log"] }, ["y", "count"], /applies only/],
])("%j of %s is refused with its reason", async (model, outcome, reason) => {
  await expect(fitRows(rows, { method: "gmm", ...model }, of(outcome))).rejects.toMatchObject({
    name: "Refusal",
    message: expect.stringMatching(reason),
  });
});

test("free scores need a schedule of three waves", async () => {
  const model = { method: "lgm", timeScores: "free" };
  await expect(fitRows(simulate({ visits: () => [0, 1] }), model)).rejects.toThrow(/needs 3 distinct times/);
  const irregular = simulate({ visits: (_, random) => [0, 1, 2].map((time) => time + random.uniform()) });
  await expect(fitRows(irregular, model)).rejects.toThrow(/Free time scores need shared waves/);
});

test("autocorrelation asks what to do with two visits at one time", async () => {
  const [twice, model] = [[...rows, { ...rows[0], y: 11 }], { method: "lgm", autocorrelation: true }];
  await expect(fitRows(twice, model)).rejects.toMatchObject({ answers: expect.any(Array) });
  expect((await fitRows(twice, model, { data: { ...data, repeats: "average" } })).observations).toBe(rows.length);
});

test.each([
  [{ family: "t", transform: "boxCox", autocorrelation: true, spline: 3 }, "y"],
  [{ transform: "spline", timeScores: "free", residual: "byTime" }, "y"],
  [{ transform: "log", predictors: ["odd"] }, "y"],
  [{ family: "negbin", random: 0, residual: "byClass" }, "count"],
  [{ family: "ordinal", link: "probit", random: 0, degree: 1 }, "grade"],
  [{ method: "gbtm", family: ["t", "zinb", "ordinal"], transform: "log", degree: 1 }, ["y", "count", "grade"]],
])("%j is scored from its JSON, validated, and repeated by its recipe", async (model, outcome) => {
  const table = tableFrom(rows.map((row) => ({ ...row, odd: Number(row.id % 5 < 2) })));
  const result = await analyze(table, { ...of(outcome), model: { method: "gmm", ...model }, starts: 8 });
  const [fit] = result.fits;
  expect(unprintable(result)).toEqual([]);
  expect(fit.assignment).toEqual(result.ids.map((id) => 1 + (id % 2)));

  const scored = await score(table, JSON.parse(JSON.stringify(result)), { k: 2 });
  expect(scored.assignment).toEqual(fit.assignment);
  expect(scored.logLik.reduce((total, each) => total + each)).toBeCloseTo(fit.logLik, 2);
  expect((await analyze(table, result.recipe)).fits[0].logLik).toBe(fit.logLik);

  const { residuals, stability, crossValidation } = await validate(table, result, {
    k: 2,
    residuals: true,
    stability: 5,
    crossValidation: 2,
  });
  expect(stability.adjustedRand.mean).toBeGreaterThan(0.9);
  expect(crossValidation.subjects).toBe(90);
  expect(residuals.courses).toHaveLength([outcome].flat().length);
});

describe("words", () => {
  const model = { method: "gbtm", degree: 1 };
  const inOrder = of("said", { levels: { said: answers } });

  test("are not fitted until their order is confirmed, and then as the numbers are", async () => {
    const question = await fitRows(rows, model, of("said")).catch((error) => error);
    expect(question.answers.map(({ data }) => data)).toEqual([{ levels: { said: answers } }]);

    const words = await fitRows(rows, model, inOrder);
    const numbers = await fitRows(rows, { ...model, family: "ordinal" }, of("grade"));
    expect(words).toMatchObject({ families: ["ordinal"], levels: [[0, 1, 2]] });
    expect(numbers.levels).toEqual([[0, 10, 20]]);
    expect(words.fits[0].logLik).toBeCloseTo(numbers.fits[0].logLik, 3);
    for (const { curve, levelShares } of numbers.fits[0].classes)
      for (const [at, mean] of curve.mean.entries())
        expect(10 * levelShares[1][at] + 20 * levelShares[2][at]).toBeCloseTo(mean, 6);
  });

  test.each([
    [
      ["Agree", "Strongly disagree", "Don't know", "disagree"],
      ["Strongly disagree", "disagree", "Agree"],
    ],
    [
      ["重度", "无", "轻度", "中度"],
      ["无", "轻度", "中度", "重度"],
    ],
    [
      ["grade 10", "grade 2", "grade 1"],
      ["grade 1", "grade 2", "grade 10"],
    ],
    [["red", "green", "blue"], undefined],
  ])("%j are proposed as %j", async (words, order) => {
    const said = rows.map((row, at) => ({ ...row, said: words[at % words.length] }));
    const question = await fitRows(said, model, of("said")).catch((error) => error);
    expect(question.code).toBe("word-order");
    expect(question.answers[0]?.data.levels.said).toEqual(order);
  });

  test("an order that leaves a word out is asked for again, and words are no counts", async () => {
    const lacking = of("said", { levels: { said: answers.slice(1) } });
    await expect(fitRows(rows, model, lacking)).rejects.toMatchObject({ code: "word-order" });
    await expect(fitRows(rows, { ...model, family: "poisson" }, inOrder)).rejects.toThrow(/holds words/);
  });
});

test("scoring refuses a level or a value that the model cannot take, with its row", async () => {
  const added = (change) => tableFrom([rows[0], { ...rows[1], ...change }]);
  const ordinal = await fitRows(rows, { method: "gbtm", family: "ordinal", degree: 1 }, of("grade"));
  await expect(score(added({ grade: 15 }), ordinal)).rejects.toThrow(/is 15 in \w+ \d.*0, 10 and 20/);
  const logged = await fitRows(rows, { method: "lcgm", transform: "log" }, of("y"));
  await expect(score(added({ y: 0 }), logged)).rejects.toThrow(/is 0 in \w+ \d.*above 0/);
});

test("t names the subjects and the values that it weighted down", async () => {
  const wild = rows.map((row) => (row.id === 7 && row.time === 3 ? { ...row, y: 55 } : row));
  const [fit] = (await fitRows(wild, { method: "gmm", degree: 1, family: "t" }, { k: [2] })).fits;
  expect(fit.downweighted[0]).toMatchObject({ id: "7", outcome: 0, time: 3, value: 55 });
  expect(fit.notices.find(({ code }) => code === "weighted-down").en).toContain("7 (y = 55 at time = 3)");
  expect(fit.classes.map(({ size }) => size)).toEqual([45, 45]);
});

test("a parameter on its boundary is explained, and not called unidentified", async () => {
  const even = rows.map((row) => ({ ...row, count: 5 + ((row.id + row.time) % 2) }));
  const [fit] = (await fitRows(even, { method: "gbtm", family: "negbin" }, { ...of("count"), k: [1] })).fits;
  expect(codesOf(fit)).toEqual(["dispersion-boundary"]);
});

// From lavaan 0.6-14: fitMeasures(growth(model, missing = "ml")).
test.each([
  [{ degree: 1 }, [129.1944, 14, 0, 0.881837, 0.915598, 0.143424, 0.121371, 0.166566, 0.056554]],
  [{ degree: 1, residual: "byTime" }, [5.099374, 10, 0.884442, 1, 1.005027, 0, 0, 0.026011, 0.016194]],
  [{ timeScores: "free", residual: "byTime" }, [3.738885, 7, 0.809314, 1, 1.004779, 0, 0, 0.038595, 0.014129]],
])("the fit indices of %j are lavaan's", async (model, expected) => {
  const { fits } = await analyze(await simulated("noise-by-time"), { data, model: { method: "lgm", ...model } });
  const names = ["chiSquare", "freedom", "p", "cfi", "tli", "rmsea", "rmseaLower", "rmseaUpper", "srmr"];
  expect(names.map((name) => fits[0].fitIndices[name])).toEqual(expected.map((value) => expect.closeTo(value, 3)));
});

test("bands of counts that slice one continuum are pointed out", async () => {
  const counts = simulate({ outcome: (_, time, random, own) => random.poisson(Math.exp(1 + 0.1 * time + 0.6 * own)) });
  const sliced = await fitRows(counts, { method: "gbtm", family: "poisson", degree: 1 }, { k: [1, 2, 3] });
  expect(codesOf(sliced)).toContain("continuum");
  const suggested = await fitRows(counts, sliced.continuum.suggestion, { k: [1, 2] });
  expect(suggested).toMatchObject({ recommended: 1, families: ["poisson"] });
  expect(sliced.continuum.bic).toBeCloseTo(suggested.fits[0].bic, 1);
});

test("under dropout the observed means leave the curve, and follow the fitted values of those still seen", async () => {
  // Subjects leave after their first value above 12, so that those with steep slopes go first.
  const all = simulate({
    subjects: 600,
    classes: 1,
    outcome: (_, time, random, own) => 10 + own * time + 0.5 * random.normal(),
  });
  const stayed = all.filter(({ id, time }) => !all.some((row) => row.id === id && row.time < time && row.y > 12));
  const { fits } = await fitRows(stayed, { method: "lgm", degree: 1, random: 1 }, { k: [1] });
  const [{ curve, observed }] = fits[0].classes;
  expect(curve.mean.at(-1) - observed.mean.at(-1)).toBeGreaterThan(1);
  expect(observed.fitted).toEqual(observed.mean.map((mean) => expect.closeTo(mean, 1)));
});

// At the predicted effects alone, which are shrunken, these means come out too low.
test.each([
  ["bernoulli", 0, (eta, random) => Number(random.uniform() < 1 / (1 + Math.exp(-2 * eta)))],
  ["bernoulli", 1, (eta, random) => Number(random.uniform() < 1 / (1 + Math.exp(-2 * eta)))],
  ["poisson", 0, (eta, random) => random.poisson(Math.exp(eta))],
])("a %s outcome's fitted values have the mean of those seen, with random = %i", async (family, random, draw) => {
  const all = simulate({
    subjects: 3000,
    classes: 1,
    outcome: (_, time, chance, own) => draw(own - 1.5 + 0.05 * time, chance),
  });
  const stayed = all.filter(({ id, time }, at) => id % 2 === 0 || !all.slice(at - time, at).some(({ y }) => y > 0));
  const { fits } = await fitRows(stayed, { method: "lgm", family, degree: 1, random }, { k: [1] });
  const { mean, fitted, weight } = fits[0].classes[0].observed;
  const total = (means) => means.reduce((sum, each, at) => sum + each * weight[at], 0);
  expect(Math.abs(total(fitted) / total(mean) - 1)).toBeLessThan(0.02);
});
