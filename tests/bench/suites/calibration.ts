// Not a timing: how often the recommendation, the tests and the bands are right, on seeded, well-separated classes.
import { analyze, printTable, tableOf } from "../harness.ts";
import { generator, workloadData } from "../workloads.ts";

const subjects = 300;
const waves = [0, 1, 2, 3, 4];
const curves = [(t) => 10 + 0.2 * t, (t) => 15 + 1.5 * t - 0.1 * t * t, (t) => 28 - t];

const designs = [
  {
    model: { method: "lcgm" },
    mean: (c, t) => curves[c](t),
    draw: (mean, _, __, random) => mean + 2 * random.normal(),
  },
  {
    model: { method: "gmm" },
    mean: (c, t) => curves[c](t),
    draw: (mean, t, [level, slope], random) => mean + level + 0.3 * slope * t + random.normal(),
  },
  {
    model: { method: "gbtm", family: "poisson" },
    mean: (c, t) => Math.exp((curves[c](t) - 10) / 5),
    draw: (mean, _, __, random) => random.poisson(mean),
  },
];

// A tenth of the later visits are missed.
function studyOf({ mean, draw }, classes, seed) {
  const random = generator(Math.imul(seed, 0x85ebca6b));
  const lines = ["id,time,y"];
  for (let id = 0; id < subjects; id++) {
    const truth = Math.floor(classes * random.uniform());
    const effects = [random.normal(), random.normal()];
    for (const t of waves)
      if (t === 0 || random.uniform() > 0.1) lines.push(`${id},${t},${draw(mean(truth, t), t, effects, random)}`);
  }
  return tableOf(lines.join("\n"));
}

const percent = (count, total) => `${((100 * count) / total).toFixed(1)}%`;
const nameOf = ({ model }) => [model.method, model.family].filter(Boolean).join(", ");

async function choiceAndBands(design, classes, studies) {
  let [right, covered, points] = [0, 0, 0];
  for (let seed = 1; seed <= studies; seed++) {
    const recipe = { data: workloadData, model: design.model, k: [1, 2, 3, 4] };
    const { recommended, fits, times } = await analyze(await studyOf(design, classes, 1000 * classes + seed), recipe);
    if (recommended === classes) right++;
    for (const [c, { curve }] of fits[classes - 1].classes.entries())
      for (const [i, t] of times.entries()) {
        if (curve.lower[i] <= design.mean(c, t) && design.mean(c, t) <= curve.upper[i]) covered++;
        points++;
      }
  }
  return {
    model: nameOf(design),
    "true k": classes,
    studies,
    "true k recommended": percent(right, studies),
    "bands cover": percent(covered, points),
  };
}

async function falseAlarms(design, classes, studies) {
  let [bootstrap, vlmr, tested] = [0, 0, 0];
  for (let seed = 1; seed <= studies; seed++) {
    // With 39 replicates, p ≤ 0.05 is a test of exactly 5%.
    const recipe = {
      data: workloadData,
      model: design.model,
      k: [classes + 1],
      tests: ["vlmr", "blrt"],
      replicates: 39,
      seed,
    };
    const [fit] = (await analyze(await studyOf(design, classes, 10_000 * classes + seed), recipe)).fits;
    if (fit.blrt?.p <= 0.05) bootstrap++;
    if (fit.vlmr) tested++;
    if (fit.vlmr?.p <= 0.05) vlmr++;
  }
  return {
    model: nameOf(design),
    "true k": classes,
    studies,
    "bootstrap rejects": percent(bootstrap, studies),
    "VLMR rejects": percent(vlmr, tested),
  };
}

export default async function calibration() {
  const choices = [];
  for (const design of designs)
    for (const classes of [1, 2, 3]) choices.push(await choiceAndBands(design, classes, 100));
  printTable("Recommendation and 95% bands", choices);
  const alarms = [];
  for (const design of designs) for (const classes of [1, 2]) alarms.push(await falseAlarms(design, classes, 200));
  printTable("Tests of a true null at the 5% level", alarms);
}
