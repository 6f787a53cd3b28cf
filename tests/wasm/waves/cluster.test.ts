import { beforeAll, expect, test } from "vitest";
import { londonCsv } from "../../../web/app/waves/london.ts";
import { analyze, clusterWaves, readTable } from "../../../web/index.ts";
import { inclusionTable } from "../../../web/report/documents/sample.ts";
import { epidemics } from "../../bench/epidemics.ts";

const recipe = { data: { id: "borough", time: "date", outcome: "cases" }, model: { method: "waves" }, k: [1, 2, 3] };
const csv = londonCsv();
const london = {};

beforeAll(async () => {
  london.table = await readTable(csv);
  london.waves = await analyze(london.table, recipe);
});

test("the London example's three zones are found from its two waves", async () => {
  const { cluster, derived } = await analyze(london.table, { ...recipe, cluster: {} });
  const { assignment } = cluster.fits.find(({ k }) => k === 3);
  const classOf = (id) => assignment[cluster.ids.indexOf(id)];
  const zones = [
    ["Havering", "Bexley", "Newham", "Bromley"],
    ["Camden", "Croydon", "Lambeth", "Enfield"],
    ["Hillingdon", "Ealing", "Harrow", "Hounslow"],
  ].map((zone) => [...new Set(zone.map(classOf))]);
  expect(zones.flat().sort()).toEqual([1, 2, 3]);
  expect(cluster.recommended).toBe(3);
  expect(derived).toMatchObject({ series: "transmissibility", waves: 2, compare: [1, 2] });
});

test.each([
  ["transmissibility", { method: "dtw", window: 2, balanced: true }],
  ["share", { method: "kmeans" }],
  ["fitted", { method: "kshape" }],
])("clustering %s later equals the one recipe, which runs again as reported", async (series, model) => {
  const result = await clusterWaves(london.waves, { series, model, k: [2, 3] });
  expect(await analyze(london.table, result.recipe)).toEqual(result);
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
});

test("the generation time scales the series and leaves the classes alone", async () => {
  const table = await readTable(epidemics(150, 120));
  const waves = await analyze(table, { ...recipe, data: { id: "id", time: "time", outcome: "y" } });
  const clustering = { model: { method: "dtw", window: 3 }, k: [3, 5, 7] };
  const [one, other] = await Promise.all(
    [1, 5.3].map((generationTime) => clusterWaves(waves, { ...clustering, generationTime })),
  );
  for (const [at, fit] of one.cluster.fits.entries()) {
    expect(other.cluster.fits[at].assignment).toEqual(fit.assignment);
    expect(other.cluster.fits[at].inertia / fit.inertia).toBeCloseTo(5.3 ** 2, 6);
  }
});

test("a series without a fit is left out of the clusters, and a missing day is filled", async () => {
  const flawed = csv.replace(/^(Brent,.*),\d+$/gm, "$1,0").replace(/^Camden,2025-10-1.*\n/gm, "");
  const { cluster, derived } = await analyze(await readTable(flawed), {
    ...recipe,
    cluster: { model: { method: "kmeans" } },
  });
  expect(cluster.excluded).toMatchObject([{ id: "Brent", code: "waves-unfitted" }]);
  expect(derived.lines.map(({ times }) => times.length)).toEqual(Array(32).fill(180));
});

test("a series whose wave is one day's backlog is named, and can be left out", async () => {
  const waves = await analyze(await readTable(csv.replace(/^(Brent,2025-12-01),\d+$/m, "$1,90000")), recipe);
  const [kept, omitted] = await Promise.all(["keep", "omit"].map((doubtful) => clusterWaves(waves, { doubtful })));
  expect([kept.derived.doubtfulIds, kept.cluster.subjects]).toEqual([["Brent"], 33]);
  expect([omitted.cluster.excluded.map(({ id }) => id), omitted.cluster.subjects]).toEqual([["Brent"], 32]);
  const [reason] = inclusionTable(omitted.cluster).rows.find(({ kind }) => kind === "indented").cells;
  expect(reason.zh).not.toMatch(/[a-z]/);
});

test.each([
  [{ compare: [2, 1] }, "waves-compare-order"],
  [{ waves: 2, compare: [2, 3] }, "waves-too-few"],
  [{ model: { method: "kmeans", window: 2 } }, "unknown-option"],
  [{ model: { method: "gmm" } }, "invalid-option"],
])("%j is refused", async (cluster, code) => {
  await expect(analyze(london.table, { ...recipe, cluster })).rejects.toMatchObject({ code });
});
