// Every growth model of the reference cases, through the registry, without a browser.
import { readdirSync, readFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { expect, it } from "vitest";
import { analyze } from "../../../wasm/analyze.ts";
import { methodOf } from "../../../wasm/methods.ts";
import { buildStudy } from "../../../wasm/study/build.ts";
import { curvesChart } from "../../../web/charts/curves.ts";
import { placementsOf } from "../../../web/charts/frame.ts";
import { svgText } from "../../../web/charts/svg.ts";
import { figuresOf, fitTableOf, optionsFor, tablesOf } from "../../../web/report/registry.ts";
import { readTable } from "../../../web/table/read.ts";
import { workload, workloadData } from "../../bench/workloads.ts";
import { gridOf } from "../grid.ts";

const { document } = parseHTML("<html></html>");

async function showingOf(name) {
  const { data, recipe } = JSON.parse(readFileSync(`tests/data/cases/${name}`, "utf8"));
  const table = await readTable(readFileSync(`tests/data/simulated/${data.split("/").at(-1)}`));
  const result = await analyze(table, { ...recipe, starts: 4 });
  const study = await buildStudy(table, result.recipe.data, methodOf(recipe).needs(result.recipe));
  return { result, study, choices: { k: result.fits.at(-1).k } };
}

const cases = readdirSync("tests/data/cases").filter((name) =>
  /^(lgm|lcgm|gmm|gbtm|family|basis|transform|noise|mixed|parallel)-/.test(name),
);

it.each(cases)("shows every estimate of %s once, and draws its figures", async (name) => {
  const showing = await showingOf(name);
  const fit = showing.result.fits.at(-1);
  const tables = tablesOf(showing);
  const estimates = tables
    .filter(({ topic, id }) => topic === "estimates" && id !== "fit-indices" && id !== "correlations")
    .flatMap(({ rows }) => rows);
  const shown = estimates.filter(({ kind }) => kind !== "heading").map(({ cells }) => cells[1]);
  expect(shown.sort()).toEqual(fit.estimates.map(({ estimate }) => estimate).sort());

  let heading = "";
  const labels = gridOf(
    tables.find(({ id }) => id === "estimates"),
    "en",
  ).map(([label, value]) => {
    if (value === "") heading = label;
    return `${heading}/${label}`;
  });
  expect(new Set(labels).size).toBe(labels.length);

  for (const language of ["en", "zh"]) {
    const texts = [fitTableOf(showing.result), ...tables].flatMap((table) => gridOf(table, language).flat());
    const look = { document, width: 600, language, theme: "light" };
    for (const figure of figuresOf(showing)) texts.push(svgText(await figure.draw(optionsFor(showing, look))));
    expect(texts.filter((text) => /NaN|undefined|Infinity|\[object/.test(text))).toEqual([]);
  }
});

it("draws a subject's line where their values lie on the axes", async () => {
  const showing = await showingOf("gmm-random-slope.json");
  const figure = figuresOf(showing).find(({ id }) => id === "trajectories");
  const svg = await figure.draw(optionsFor(showing, { document, width: 800, language: "en", theme: "light" }));
  const [{ x, y }] = placementsOf(svg);
  const { first, time, outcomes } = showing.study.panel;
  const points = svg.querySelectorAll('[data-mark="lines"] path')[3].getAttribute("d").slice(1).split("L");
  expect(points).toHaveLength(first[4] - first[3]);
  for (const [at, point] of points.entries()) {
    const [left, top] = point.split(",").map(Number);
    expect(left).toBeCloseTo(x.apply(time[first[3] + at]), 0);
    expect(top).toBeCloseTo(y.apply(outcomes[0][first[3] + at]), 0);
  }
});

it("draws a skewed outcome on a logarithmic axis, with the lines on it and every tick labelled", async () => {
  const showing = await showingOf("transform-box-cox.json");
  const figure = figuresOf(showing).find(({ id }) => id === "trajectories");
  expect(figure.explanation.en).toMatch(/median.*logarithmic/);
  const svg = await figure.draw(optionsFor(showing, { document, width: 800, language: "en", theme: "light" }));
  const [{ y }] = placementsOf(svg);
  const top = Number(/,([\d.]+)/.exec(svg.querySelector('[data-mark="lines"] path').getAttribute("d"))[1]);
  expect(y.type).toBe("log");
  expect(top).toBeCloseTo(y.apply(showing.study.panel.outcomes[0][0]), 0);
  const labels = [...svg.querySelectorAll('[data-mark="y-axis tick label"] text')].map((tick) => tick.textContent);
  expect(labels).toHaveLength(svg.querySelectorAll('[data-mark="y-axis tick"] path').length);
  expect(labels).toContain("7");
});

it.each([200, 2500])("keeps one wild value among %i subjects from setting the scale, and says so", async (subjects) => {
  const showing = { choices: { k: 1 } };
  const table = await readTable(new TextEncoder().encode(workload(`panel ${subjects}`)));
  showing.result = await analyze(table, { data: workloadData, model: { method: "lgm" } });
  const drawnWith = async (change) => {
    const study = await buildStudy(table, showing.result.recipe.data, {});
    change(study.panel.outcomes[0]);
    const figure = figuresOf({ ...showing, study }).find(({ id }) => id === "trajectories");
    const svg = await figure.draw(optionsFor(showing, { document, width: 800, language: "en", theme: "light" }));
    return { domain: placementsOf(svg)[0].y.domain, noted: svgText(svg).includes("beyond the axis") };
  };
  const clean = await drawnWith(() => {});
  expect(clean.noted).toBe(false);
  expect(await drawnWith((values) => values.fill(1e12, 5, 6))).toEqual({ domain: clean.domain, noted: true });
});

it("shows all of a curve that allows for those who left, but not of one that runs wild", async () => {
  const showing = await showingOf("gmm-random-slope.json");
  const options = optionsFor(showing, { document, width: 800, language: "en", theme: "light" }, 1);
  const topWith = (fitted, band = {}) => {
    const curve = { time: [0, 1], mean: [10, 35], ...band, observed: { time: [0, 1], mean: [10, 20], fitted } };
    return placementsOf(curvesChart({ coding: showing.result.coding, curves: [[curve]] }, options))[0].y.domain[1];
  };
  expect([topWith([10, 20]), topWith([10, 40]), topWith(undefined)]).toEqual([35, 40, 23.5]);
  expect(topWith([10, 20], { lower: [10, 30], upper: [11, 41] })).toBe(41);
});
