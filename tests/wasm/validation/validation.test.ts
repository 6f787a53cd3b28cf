import { describe, expect, test } from "vitest";
import { withPool } from "../../../wasm/pool/pool.ts";
import { analyze, compareFits, score, tableOf, validate } from "../../../web/index.ts";
import { generator } from "../../bench/workloads.ts";
import { clearRows, data, expectPlainJson, tableFrom, trueClass } from "./fixtures.ts";

const rows = clearRows(90, { noise: 2 });
const table = tableFrom(rows);
const lcgm = await analyze(table, { data, model: { method: "lcgm" }, k: [1, 2, 3, 4] });
const kmeans = await analyze(table, { data, model: { method: "kmeans" }, k: [1, 2, 3, 4] });

const sum = (values) => values.reduce((total, value) => total + value, 0);
const curveAt = ({ growth }, time) => growth[0] + growth[1] * time + growth[2] * time * time;
const codesOf = ({ notices }) => notices.map(({ code }) => code);

describe("stability", () => {
  test("true classes come back, and an extra one does not", async () => {
    const { stability } = await validate(table, kmeans, { stability: 20, k: 3 });
    expect(stability.classes.map(({ verdict }) => verdict)).toEqual(new Array(3).fill("highlyStable"));
    expect(stability).toMatchObject({ samples: 20, failed: 0, verdict: { code: "stable" }, adjustedRand: { mean: 1 } });
    const extra = await validate(table, kmeans, { stability: 20, k: 4 });
    expect(extra.stability.verdict.code).not.toBe("stable");
  });

  test("classes cut from noise are unstable", async () => {
    const { normal } = generator(2);
    const noise = tableFrom(rows.map((row) => ({ ...row, y: normal() })));
    const { validation } = await analyze(noise, {
      data,
      model: { method: "kmeans" },
      k: 4,
      validate: { stability: 20 },
    });
    expect(validation.stability.verdict.code).toBe("unstable");
    expect(validation.stability.adjustedRand.mean).toBeLessThan(0.5);
  });

  test("samples that lose a rare covariate are counted and left out", async () => {
    const rare = tableFrom(rows.map((row) => ({ ...row, treated: Number(row.id <= 2) })));
    const model = { method: "lcgm", covariates: [{ column: "treated" }] };
    const { stability } = (await analyze(rare, { data, model, k: 3, validate: { stability: 20 } })).validation;
    expect(stability.failed).toBeGreaterThan(0);
    expect(stability.failed + stability.samples).toBe(20);
    expect(codesOf(stability)).toEqual(["some-refits-failed"]);
  });
});

describe("cross-validation", () => {
  test("equals fitting to the other folds and scoring each fold", async () => {
    const { crossValidation } = await validate(table, lcgm, { crossValidation: 3 });
    const folds = await withPool({}, (pool) => pool.call("foldsOf", [90, 3, 1]));
    let total = 0;
    for (const fold of [0, 1, 2]) {
      const training = tableFrom(rows.filter(({ id }) => folds[id - 1] !== fold));
      const [{ classes }] = (await analyze(training, { data, model: { method: "lcgm" }, k: 3 })).fits;
      for (const id of lcgm.ids.map(Number).filter((id) => folds[id - 1] === fold)) {
        const densityIn = (each) =>
          rows
            .filter((row) => row.id === id)
            .map(({ time, y }) => Math.exp(-((y - curveAt(each, time)) ** 2) / (2 * each.residualVariance[0])))
            .reduce(
              (product, value) => (product * value) / Math.sqrt(2 * Math.PI * each.residualVariance[0]),
              each.share,
            );
        total += Math.log(sum(classes.map(densityIn)));
      }
    }
    expect(crossValidation.fits[2].total).toBeCloseTo(total, 2);
    expect(total).toBeLessThan(lcgm.fits[2].logLik);
    expect(crossValidation).toMatchObject({ measure: "logLik", simplest: 3 });
  });

  test("held-out distances exceed the fit's own, and name no best k", async () => {
    const { crossValidation } = await validate(table, kmeans, { crossValidation: true });
    expect(crossValidation).toMatchObject({ folds: 5, measure: "distance", best: null, verdict: { code: "elbow" } });
    expect(crossValidation.fits[2].total / kmeans.fits[2].inertia).toBeGreaterThan(1);
    expect(crossValidation.fits[2].total / kmeans.fits[2].inertia).toBeLessThan(1.2);
  });
});

describe("comparison", () => {
  test("gives the cross-table and the common measures", async () => {
    const comparison = await compareFits(table, { result: lcgm, k: 4 }, { result: kmeans, k: 3 });
    const [growth, distance] = comparison.sides;
    const { classes } = lcgm.fits[3];
    const weighted = (loss) =>
      sum(
        rows.flatMap(({ id, time, y }) =>
          classes.map((each) => each.posterior[id - 1] * loss(y - curveAt(each, time))),
        ),
      ) / rows.length;
    expect(growth.errors[0].absolute).toBeCloseTo(weighted(Math.abs), 8);
    expect(growth.errors[0].squared).toBeCloseTo(
      weighted((error) => error ** 2),
      8,
    );
    expect(distance.errors[0].squared).toBeCloseTo(kmeans.fits[2].inertia / rows.length, 8);
    expect(distance.silhouette).toBeCloseTo(kmeans.fits[2].silhouette, 6);
    expect(comparison.table.map(sum)).toEqual(classes.map(({ size }) => size));
    expect(distance.courses[0][1].values.map(({ mean }) => mean)).toEqual(
      kmeans.fits[2].classes[1].centre.map((value) => expect.closeTo(value, 8)),
    );
  });

  test("matches subjects by id", async () => {
    const fewer = tableFrom(rows.filter(({ id }) => id > 10).reverse());
    const other = await analyze(fewer, { data, model: { method: "kmeans" }, k: 3 });
    const comparison = await compareFits(table, { result: lcgm, k: 3 }, { result: other, table: fewer });
    expect(comparison).toMatchObject({ subjects: 80, adjustedRand: 1, matched: 1 });
    expect(codesOf(comparison)).toEqual(["unclassified"]);
  });

  test("known labels may be words, given once, or missing", async () => {
    const named = rows.map((row) => ({
      ...row,
      group: row.time === 2 && row.id > 3 ? ["low", "mid", "high"][row.truth - 1] : null,
    }));
    const { labels } = await validate(tableFrom(named), lcgm, { labels: "group", k: 3 });
    expect(labels.sides[1].names.map(({ en }) => en)).toEqual(["high", "low", "mid"]);
    expect(labels.table).toEqual([
      [0, 29, 0],
      [0, 0, 29],
      [29, 0, 0],
    ]);
  });
});

test("residuals are the observations less their class's curve, by time", async () => {
  const { residuals } = await validate(table, lcgm, { residuals: true });
  const own = rows.filter(({ truth, time }) => truth === 2 && time === 5);
  const mean = sum(own.map(({ y }) => y - curveAt(lcgm.fits[2].classes[1], 5))) / 30;
  expect(residuals.courses[0][1].times).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect(residuals.courses[0][1].values[5]).toMatchObject({ count: 30, mean: expect.closeTo(mean, 8) });
});

describe("a run", () => {
  const wanted = { stability: 6, crossValidation: 3, residuals: true };

  test("gives the same in a recipe as afterwards, on any number of workers", async () => {
    const { validation } = await analyze(table, { ...lcgm.recipe, validate: wanted }, { workers: 1 });
    expect(await validate(table, lcgm, wanted, { workers: 3 })).toEqual(validation);
  });

  test("reports progress, and can be cancelled", async () => {
    const controller = new AbortController();
    const fractions = [];
    const onProgress = ({ fraction }) => fractions.push(fraction) === 3 && controller.abort();
    const running = validate(table, kmeans, { stability: 500 }, { signal: controller.signal, onProgress });
    await expect(running).rejects.toMatchObject({ name: "AbortError" });
    expect(fractions.slice(0, 3)).toEqual([0, 1 / 500, 2 / 500]);
  });

  test.each([
    [{ labels: "nowhere" }, /nowhere/],
    [{ labels: "a" }, /one value for each subject/],
    [{ crossValidation: 91 }, /fewer folds/],
    [{ stability: 1 }, /validate.stability/],
    [{ k: 7, residuals: true }, /"validate.k" is 7/],
  ])("refuses %j before it fits", async (asked, message) => {
    const fits = [];
    await expect(
      analyze(table, { ...lcgm.recipe, validate: asked }, { onFit: (fit) => fits.push(fit) }),
    ).rejects.toThrow(message);
    expect(fits).toEqual([]);
  });

  test("refuses another table than the result's", async () => {
    await expect(validate(tableFrom(rows.slice(8)), lcgm, wanted)).rejects.toMatchObject({ code: "other-table" });
  });
});

describe("scoring", () => {
  const newRows = clearRows(12, { seed: 8 });

  test("reads other column names, a wide file, and one subject without an id", async () => {
    const long = await score(tableFrom(newRows), lcgm);
    expect(long.assignment).toEqual(long.ids.map(trueClass));
    expectPlainJson(long);

    const renamed = tableFrom(newRows.map(({ id, time, y }) => ({ who: id, when: time, what: y })));
    const named = await score(renamed, lcgm, { data: { id: "who", time: "when", outcome: "what" } });
    expect(named.logLik).toEqual(long.logLik);

    const times = [0, 1, 2, 3, 4, 5, 6, 7];
    const columns = times.map((t) => [`y${t}`, newRows.filter(({ time }) => time === t).map(({ y }) => y)]);
    const wide = { id: undefined, wide: Object.fromEntries(times.map((t) => [`y${t}`, t])) };
    expect((await score(tableOf("wide", Object.fromEntries(columns)), lcgm, { data: wide })).logLik).toEqual(
      long.logLik,
    );

    const one = tableFrom(newRows.slice(0, 8).map(({ time, y }) => ({ time, y })));
    expect((await score(one, lcgm, { data: { id: undefined } })).logLik[0]).toBeCloseTo(long.logLik[0], 10);
  });

  test("counts dates from the first file's origin, and codes categories as it did", async () => {
    const dated = (some) =>
      tableFrom(some.map((row) => ({ ...row, time: `2020-03-${10 + row.time}`, sex: row.id % 2 ? "male" : "female" })));
    const result = await analyze(dated(rows), {
      data,
      model: { method: "lcgm", covariates: [{ column: "sex" }] },
      k: 3,
    });
    const late = rows.filter(({ id, time }) => id === 1 && time > 3);
    const [alone, among] = await Promise.all(
      [late, [...late, ...rows.slice(8)]].map((some) => score(dated(some), result)),
    );
    expect(alone.logLik[0]).toBeCloseTo(among.logLik[0], 10);
  });

  test("does not stretch a curve beyond the times that it was fitted to", async () => {
    const late = [
      { ...newRows[16], time: 30 },
      { ...newRows[0], id: 99, time: -5 },
    ];
    const scored = await score(tableFrom([late[1], ...newRows, late[0]]), lcgm);
    expect(scored.logLik).toEqual((await score(tableFrom(newRows), lcgm)).logLik);
    expect(scored.excluded.map(({ id }) => id)).toEqual(["99"]);
    expect(scored.warnings[0]).toMatch(/\(0 to 7\).* 2 visits .*99 and 3/);
    await expect(score(tableFrom(late), lcgm)).rejects.toMatchObject({ code: "no-subjects" });
    expect(codesOf(await score(tableFrom(late), kmeans, { k: 3 }))).toEqual(["beyond-follow-up"]);
  });

  test.each([
    ["no-such-fit", lcgm, { k: 9 }],
    ["not-a-result", lcgm.recipe, {}],
    ["other-outcomes", lcgm, { data: { outcome: ["y", "count"] } }],
    ["unknown-option", lcgm, { data: { colour: "y" } }],
  ])("refuses with %s", async (code, model, options) => {
    await expect(score(tableFrom(newRows), model, options)).rejects.toMatchObject({ code });
  });
});
