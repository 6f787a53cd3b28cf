// Any small table gives sound figures or a refusal, through lta, validation, comparison and scoring.
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, compareFits, Refusal, score, validate } from "../../../web/index.ts";
import { expectPlainJson, tableFrom } from "./fixtures.ts";

const cells = [
  fc.constantFrom(0, 1),
  fc.constantFrom(1, 2, 3, 3, 3),
  fc.integer({ min: -50, max: 50 }).map((value) => value / 7),
  fc.constantFrom(0, 1e-9, 1e9, -1e9),
];

const rowsOf = (cell) =>
  fc
    .array(fc.array(fc.tuple(fc.option(cell), fc.option(cell)), { minLength: 1, maxLength: 4 }), {
      minLength: 1,
      maxLength: 20,
      size: "max",
    })
    .map((subjects) =>
      subjects.flatMap((visits, id) => visits.map(([y, z], time) => ({ id, time, y, z, group: id % 3 }))),
    );

const twoFiles = fc.constantFrom(...cells).chain((cell) => fc.tuple(rowsOf(cell), rowsOf(cell)));

const ltaModels = fc
  .tuple(
    fc.constantFrom({}, { family: "normal" }, { family: "normal", residual: "byClass" }),
    fc.constantFrom("byTime", "shared"),
  )
  .map(([model, transitions]) => ({ method: "lta", transitions, ...model }));

/** Undefined after a refusal, which must be in both languages. */
async function soundOrRefused(running) {
  try {
    const value = await running;
    expectPlainJson(value);
    return value;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expectPlainJson(error.text);
    expect(error.text.zh).toMatch(/\p{Script=Han}/u);
    return undefined;
  }
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);

test("latent transitions", async () => {
  let fitted = 0;
  const property = fc.asyncProperty(twoFiles, ltaModels, async ([rows], model) => {
    const recipe = {
      data: { id: "id", time: "time", outcome: ["y", "z"] },
      model,
      k: [1, 2, 3],
      starts: 6,
      tests: ["vlmr"],
    };
    const result = await soundOrRefused(analyze(tableFrom(rows), recipe));
    for (const [at, fit] of result?.fits.entries() ?? []) {
      fitted++;
      expect(fit.classes).toHaveLength(fit.k);
      expect(fit.logLik).toBeGreaterThan((result.fits[at - 1]?.logLik ?? -Infinity) - 1e-3);
      expect(fit.entropy ?? 0).toBeGreaterThan(-1e-9);
      expect(fit.entropy ?? 0).toBeLessThanOrEqual(1);
      for (const row of fit.transitions.flat()) expect(total(row)).toBeCloseTo(1, 5);
      for (const { posteriors } of fit.waves) expect(total(posteriors.flat())).toBeCloseTo(result.subjects, 8);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  expect(fitted).toBeGreaterThan(90);
});

test("validation, comparison and scoring", async () => {
  let validated = 0;
  const others = fc.constantFrom("lcgm", "gmm", "kmeans", "dtw", "kshape").map((method) => ({ method }));
  const property = fc.asyncProperty(twoFiles, fc.oneof(ltaModels, others, others), async ([rows, newRows], model) => {
    const table = tableFrom(rows);
    const recipe = { data: { id: "id", time: "time", outcome: "y" }, model, k: [1, 2], starts: 4 };
    const result = await soundOrRefused(analyze(table, recipe));
    if (!result) return;
    const wanted = { k: 2, stability: 3, crossValidation: 2, residuals: true, labels: "group" };
    const found = await soundOrRefused(validate(table, result, wanted));
    validated += Number(found?.stability !== undefined);
    for (const { notices = [] } of [found?.stability, found?.crossValidation, found].filter(Boolean))
      expect(notices.map(({ en }) => en).join()).not.toMatch(/stopped unexpectedly/);
    await soundOrRefused(compareFits(table, { result, k: 1 }, { result, k: 2 }));
    const scored = await soundOrRefused(score(tableFrom(newRows), result, { k: 2 }));
    if (scored) expect(total(scored.classes.map(({ share }) => share))).toBeCloseTo(1, 9);
    if (scored) expect(scored.logLik ?? []).not.toContain(null);
  });
  await fc.assert(property, { seed: 2, numRuns: 60 });
  expect(validated).toBeGreaterThan(30);
});
