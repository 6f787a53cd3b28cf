// Against R's stats, nnet and survival; tests/data/after/reference.R made the values.
import { describe, expect, test } from "vitest";
import { afterWith, cellsOf, expectClose, inR, uncertain } from "./fixtures.ts";

const predictors = ["age", "sex", "smoking", "bmi"];

test("characteristics and their tests", async () => {
  const after = await afterWith({}, { describe: Object.keys(inR.describe) });
  expectClose(after.describe, Object.values(inR.describe), 1e-8);
  expect(after.describe.map(({ summary, test }) => `${summary} ${test.name}`)).toEqual([
    "mean anova",
    "mean anova",
    "median kruskalWallis",
    "count chiSquare",
    "count chiSquare",
    "count fisher",
    "count fisher",
  ]);
  expect(after.describe.map(({ all }) => all.missing)).toEqual([0, 17, 0, 0, 9, 0, 0]);
});

test("odds ratios against either reference class", async () => {
  expectClose((await afterWith({}, { predictors })).predictors.oddsRatios, inR.oddsRatios.first);
  const { oddsRatios } = (await afterWith({}, { predictors, reference: 2 })).predictors;
  expectClose(oddsRatios, inR.oddsRatios.second);
  expect(oddsRatios.slice(4, 7).map((ratio) => `${ratio.class} ${ratio.term}`)).toEqual([
    "1 bmi",
    "3 age",
    "3 sex: male",
  ]);
});

test("three-step odds ratios meet a plain maximisation with a numerical Hessian", async () => {
  const { oddsRatios } = (await afterWith({}, { predictors }, uncertain)).predictors;
  expectClose(oddsRatios, inR.oddsRatios.threeStep, 5e-4);
  expectClose(
    oddsRatios.map(({ uncorrected }) => uncorrected),
    inR.oddsRatios.first,
  );
});

test.each(["cost", "relapse"])("the later outcome %s", async (column) => {
  const [outcome] = (await afterWith({}, { outcomes: [column] }, uncertain)).outcomes;
  const estimates = ({ classes }) => classes.map((one) => one.estimates.at(-1));
  const { means, test, pairs, bch } = inR[column];
  const { uncorrected } = outcome;
  expectClose(estimates(uncorrected), means, 1e-8);
  expectClose(uncorrected.test, test, 1e-8);
  expectClose({ p: uncorrected.pairs.map((pair) => pair.test.p), holm: uncorrected.pairs.map((p) => p.holm) }, pairs);
  expectClose(
    estimates(outcome).map(({ estimate }) => estimate),
    bch.means,
    1e-8,
  );
  expectClose(
    { se: estimates(outcome).map(({ se }) => se), wald: outcome.test.statistic },
    { se: bch.se, wald: bch.wald },
    1e-8,
  );
});

describe.each([
  ["years", "tied times"],
  ["days", "distinct times"],
])("survival in %s, with %s", (time) => {
  const expected = inR[time];
  const expectModel = ({ n, events, hazardRatios, proportionality: { classes, all } }, model) =>
    expectClose({ subjects: n, events, ratios: hazardRatios, zph: [classes.p, all.p] }, model);

  test("curves, medians, the log-rank test and both Cox models", async () => {
    const { survival } = await afterWith({}, { survival: { time, event: "died", adjust: predictors } });
    expectClose(survival.classes, expected.classes, 1e-8);
    expectClose(survival.logRank, expected.logRank, 1e-8);
    expectModel(survival.crude, expected.crude);
    expectModel(survival.adjusted, expected.adjusted);
    expectClose(survival.hazardRatios, expected.adjusted.ratios);
    expect(survival.adjusted.leftOut).toBe(400 - expected.adjusted.subjects);
  });

  test("another reference class", async () => {
    const { survival } = await afterWith({}, { reference: 3, survival: { time, event: "died", adjust: ["age"] } });
    expectModel(survival.adjusted, expected.againstThird);
  });

  test("a class with no events has no ratio, and the rest are as if it were absent", async () => {
    const classes = cellsOf("class");
    const died = cellsOf("died").map((event, at) => (classes[at] === "2" ? 0 : event));
    const { survival } = await afterWith({ died }, { survival: { time, event: "died", adjust: ["age"] } });
    expect(survival.hazardRatios[0]).toMatchObject({ term: "class 2", estimate: null, problem: "noEvents" });
    expectClose(survival.hazardRatios.slice(1), expected.withoutSecond.ratios);
    expect(survival.warnings[0]).toBe("Nobody in class 2 had the event.");
  });
});

test("times that differ only by rounding are tied", async () => {
  const years = cellsOf("years").map((time, at) => time && Number(time) + at * 0.1 - at * 0.1);
  expect(new Set(years).size).toBeGreaterThan(new Set(cellsOf("years")).size);
  const { survival } = await afterWith({ years }, { survival: { time: "years", event: "died" } });
  expectClose(survival.hazardRatios, inR.years.crude.ratios);
});
