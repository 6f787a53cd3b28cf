// Distances, features and indices against values from other software.
import { expect, test } from "vitest";
import { alignSeries, withPrepared } from "../../../wasm/cluster/apply.ts";
import { featureNames } from "../../../wasm/cluster/recipe.ts";
import { silhouettesOf } from "../../../wasm/cluster/silhouette.ts";
import { withPool } from "../../../wasm/pool/pool.ts";
import { buildStudy } from "../../../wasm/study/build.ts";
import { data, run, simulatedText, tableFrom } from "./helpers.ts";

test.each(JSON.parse(simulatedText("distances.json")).pairs)("distances match tslearn: $name", (pair) =>
  withPool({}, async (pool) => {
    const distance = async (model) => (await alignSeries(pool, { balanced: false, ...model }, pair.x, pair.y)).distance;
    expect(await distance({ method: "dtw" })).toBeCloseTo(pair.dtw, 9);
    for (const [radius, expected] of Object.entries(pair.dtwByRadius))
      expect(await distance({ method: "dtw", window: Number(radius) })).toBeCloseTo(expected, 9);
    if ("sbd" in pair) expect(await distance({ method: "kshape" })).toBeCloseTo(pair.sbd, 9);
  }),
);

const points = "1 2 3, 2 2 4, 1 3 3, 0 1 5, 8 7 5, 9 7 6, 7 9 4, 15 14 18, 16 13 15, 30 31 29"
  .split(", ")
  .map((row) => row.split(" ").map(Number));
const classes = [1, 1, 1, 1, 2, 2, 2, 3, 3, 4];

test("the indices match scikit-learn 1.9.1", async () => {
  const [fit] = (await run(points, { method: "kmeans" }, 4)).fits;
  expect(fit.assignment).toEqual(classes);
  expect(fit.silhouette).toBeCloseTo(0.6903333503399073, 12);
  expect(fit.calinskiHarabasz).toBeCloseTo(230.5356828193833, 9);
  expect(fit.daviesBouldin).toBeCloseTo(0.21121152279469996, 12);
  const widths = [0.82632654, 0.77889468, 0.78192368, 0.74955565, 0.7792951, 0.75000958, 0.68118245, 0.79423202];
  expect(fit.silhouettes).toEqual([...widths, 0.76191379, 0].map((width) => expect.closeTo(width, 7)));
});

test("the silhouette of given classes under DTW matches tslearn 0.8.1", async () => {
  const { panel } = await buildStudy(tableFrom(points), data);
  const model = { method: "dtw", scale: "none", balanced: false };
  const { mean } = await withPool({}, (pool) =>
    withPrepared(pool, { panel, model }, async ({ clustering, workload }) =>
      (await silhouettesOf(pool, clustering, workload, 1)).of(classes, 4),
    ),
  );
  expect(mean).toBeCloseTo(0.6893619433331163, 6);
});

test("features on uneven calendar years match lm, sd and acf of R 4.4.3", async () => {
  const visits = [2001, 2001.5, 2003, 2004, 2007.25].map((time, at) => [time, [3, 5, 9, 4, 6][at]]);
  const { fits } = await run([visits], { method: "kmeans", features: [...featureNames] }, 1);
  const expected = [5.4, 0.265182186235, -0.189378559733, 2.302172886644, 3, 6, 3, 9, 2003, 35.25, -0.3];
  expect(fits[0].classes[0].featureMeans).toEqual(expected.map((value) => expect.closeTo(value, 10)));
});

test("a shift is positive when the series comes later", async () => {
  const bump = (at) => Array.from({ length: 20 }, (_, t) => Math.exp(-((t - at) ** 2)));
  const [{ shift }] = (await run([bump(8), bump(11), bump(6)], { method: "kshape" }, 1)).fits;
  expect(shift.map((each) => each - shift[0])).toEqual([0, 3, -2]);
});
