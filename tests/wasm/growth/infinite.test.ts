// Sound fits in which a logit runs to infinity.
import { expect, test } from "vitest";
import { codesOf, fitRows, simulate } from "./studies.ts";

const withoutErrors = ({ estimates }) =>
  estimates.filter(({ se }) => se === null).map((row) => `${row.kind} ${row.class}`);

test("a zero-inflated class without extra zeros is named, and fewer classes are not advised", async () => {
  const rows = simulate({
    classes: 2,
    outcome: (truth, _, random) => (truth ? 1 + random.poisson(9) : random.uniform() < 0.3 ? 0 : random.poisson(3)),
  });
  const [fit] = (await fitRows(rows, { method: "gbtm", family: "zip", degree: 1 }, { k: 2 })).fits;
  expect([codesOf(fit), withoutErrors(fit)]).toEqual([["zero-boundary"], ["zero 2"]]);
  expect(fit.warnings[0]).toContain('In class 2, "y" has no extra zeros');
});

const rare = simulate().map((row) => ({
  ...row,
  age: row.id % 11,
  arm: row.truth < 2 && row.id % 5 === 0 ? "b" : "a",
}));

test("a category that one class lacks is named", async () => {
  const [fit] = (await fitRows(rare, { method: "lcgm", predictors: ["age", "arm"] }, { k: 3 })).fits;
  expect([codesOf(fit), withoutErrors(fit)]).toEqual([["predictor-separates"], ["membership 3"]]);
  expect(fit.warnings[0]).toContain('values of "arm" never occur');
});

test("a curve that sits on a bound has no band there, rather than one without width", async () => {
  const rows = simulate({ outcome: (_, time) => Number(time > 2) });
  const result = await fitRows(rows, { method: "gbtm", family: "bernoulli", degree: 1 }, { k: 1 });
  const { mean, lower, upper } = result.fits[0].classes[0].curve;
  expect([mean[0], lower[0], upper[0]]).toEqual([expect.closeTo(0, 9), null, null]);
  expect([mean.at(-1), lower.at(-1), upper.at(-1)]).toEqual([expect.closeTo(1, 9), null, null]);
  expect(codesOf(result.fits[0])).toContain("not-identified");
});
